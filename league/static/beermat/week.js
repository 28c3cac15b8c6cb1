/** The week's results: buttons for what a phone's number keys can't type, and Enter to go on. */

const form = document.querySelector("form.week");
/** @type {HTMLElement[]} */
const stops = Array.from(form?.querySelectorAll("[inputmode], .stays button") ?? []);

for (const [at, box] of stops.slice(0, -1).entries()) {
  box.setAttribute("enterkeyhint", "next");
  box.addEventListener("focus", () => /** @type {HTMLInputElement} */ (box).select());
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    stops[at + 1].focus();
  });
}

for (const row of document.querySelectorAll("[data-match]")) {
  const sides = [...row.querySelectorAll(".side")].map((side) => side.querySelector("input"));
  const [home, away] = sides;
  if (!home || !away) continue;
  const buttons = [...row.querySelectorAll("button")];
  /** @param {HTMLButtonElement} button */
  const lettersOf = ({ dataset: { walkover } }) =>
    walkover === undefined ? ["P", "P"] : walkover === "0" ? ["W", ""] : ["", "W"];
  /** @param {HTMLButtonElement} button */
  const isPressed = (button) =>
    String(lettersOf(button)) === `${home.value},${away.value}`.toUpperCase();
  const mark = () => {
    for (const each of buttons) each.setAttribute("aria-pressed", String(isPressed(each)));
  };
  for (const button of buttons) {
    button.hidden = false;
    button.addEventListener("click", ({ detail: taps }) => {
      if (taps > 1) return; // A double tap would take it off again.
      [home.value, away.value] = isPressed(button) ? ["", ""] : lettersOf(button);
      home.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
  row.addEventListener("input", mark);
  mark();
}
