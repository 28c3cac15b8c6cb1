/** A `data-copy` button copies the field before it. It is hidden until this has loaded. */

function reveal() {
  for (const button of document.querySelectorAll("[data-copy]")) button.removeAttribute("hidden");
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.matches("[data-copy]"))) return;
  /** @type {HTMLInputElement} */ (target.previousElementSibling).select();
  document.execCommand("copy"); // The clipboard's newer API is missing on plain HTTP.
  target.textContent = "Copied";
});

reveal();
document.addEventListener("live", reveal);
