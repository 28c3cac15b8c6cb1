/** The first waiting entry can't go as it is: the server refused it, or another phone differs. */

import { button, h } from "../../dom.js";
import { summarise } from "../../scoring/sheet.js";
import { keepBoth, keepTheirs, useMine } from "../conflicts.js";
import { allHands, scored, sentGame } from "../match.js";

/** @import { Pad } from "../pad.js" */
/** @import { Card, Entry, Game } from "../types.js" */

/**
 * @param {Card} card
 * @param {Game} game
 */
function resultOf(card, game) {
  const { winners, totals } = scored(card, game);
  return `${winners.map((side) => card.sides[side]).join(" and ")} won${totals ? ` (${totals.join(", ")})` : ""}`;
}

/**
 * @param {Card} card
 * @param {Game} game
 * @param {Entry} entry
 */
function mine(card, game, { kind, hand, was, result }) {
  if (hand) return summarise(card.game, hand, card.sides);
  if (result) return resultOf(card, { ...game, report: result });
  if (was) return `Void the hand that was: ${summarise(card.game, was, card.sides)}`;
  return kind === "dealer" ? "A change of dealer" : "Take back the result";
}

/** @param {Pad} pad */
export function trouble(pad) {
  const { card, queue, trouble: why } = pad.kept;
  const [entry] = queue;
  const game = sentGame(pad.kept, entry);
  const what = entry.number ? `hand ${entry.number}` : "the result";
  const later =
    queue.length > 1 && h("p.quiet", {}, "What you entered after it is kept, and will follow.");
  const { hand: was, number = 0 } = entry;
  if (why?.refusal) {
    return [
      h("h2", {}, `The server refused ${what}`),
      h("p", {}, mine(card, game, entry)),
      h("p.problem", { role: "alert" }, why.refusal),
      later,
      h(
        "p.actions.fill",
        {},
        was && button("Mend it", () => pad.show({ edit: { kind: "mend", number, was } })),
        button("Throw it away", () => pad.conclude(keepTheirs), { style: "plain" }),
      ),
      button(
        "Try it again as it is",
        () => pad.conclude((kept) => Object.assign(kept, { trouble: null })),
        {
          style: "plain.wide",
        },
      ),
    ];
  }
  const other = allHands(game)[number - 1];
  const theirs = entry.result
    ? resultOf(card, game)
    : other
      ? summarise(card.game, other, card.sides)
      : `There is no ${what}`;
  /** @type {(label: string, text: string, choose: typeof useMine) => HTMLElement} */
  const choice = (label, text, choose) =>
    button([h("small", {}, label), text], () => pad.conclude(choose), { style: "plain.choice" });
  return [
    h("h2", {}, `Two phones differ on ${what}`),
    h("p", { role: "alert" }, "Ask the table, then tap the one that is right."),
    h(
      "div.stack",
      {},
      choice("The other phone", theirs, keepTheirs),
      choice("This phone", mine(card, game, entry), useMine),
      entry.kind === "hand" &&
        number <= game.hands.length &&
        choice("Both", "They were two different hands", keepBoth),
    ),
    later,
  ];
}
