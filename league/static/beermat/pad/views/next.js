/** After a game: where each side goes at a drive, or another game among friends. */

import { button, h } from "../../dom.js";

/** @import { Pad } from "../pad.js" */

/** @param {Pad} pad */
export function moves({ kept: { card, queue, next } }) {
  if (!card.moves?.length || queue.length) return null;
  const rows = card.moves.map((to, side) =>
    h("li", {}, h("span", {}, card.sides[side]), h("b", {}, to)),
  );
  return [
    h("h3", {}, card.table_has_moved_on ? "Next game" : "Next game, unless anyone comes or goes"),
    h("ul.list.moves", {}, rows),
    next &&
      card.table_has_moved_on &&
      h("p", {}, h("a.button.wide", { href: next }, "Score the next game here")),
  ];
}

/** @param {Pad} pad */
export function playAgain({ playAgain, kept: { again, queue } }) {
  if (playAgain) return h("p", {}, button("Play again", playAgain, { style: "wide" }));
  if (!again) return null;
  return h(
    "form",
    { method: "post", action: again.url },
    h("input", { type: "hidden", name: "csrfmiddlewaretoken", value: again.csrf }),
    h("p", {}, h("button.wide", { disabled: queue.length > 0 }, "Play again")),
  );
}
