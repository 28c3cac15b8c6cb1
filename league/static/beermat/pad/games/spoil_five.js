/** Spoil Five: one tap for the winner or a spoiled hand, and two for a jinx. */

import { button, h } from "../../dom.js";

/** @import { GamePad, Turn } from "../types.js" */

/** @type {Record<string, string>} */
const QUESTIONS = {
  won: "Who took three tricks?",
  jinx_made: "Who made the jinx?",
  jinx_failed: "Who failed the jinx?",
};

/** @type {GamePad["cell"]} */
export function cell({ result = "", side: whose }, side) {
  return whose === side || result === "spoiled" ? result.replace("_", " ") : "\u00a0";
}

export function lastTap() {
  return "the jinx";
}

/** @param {Turn} turn */
export function title({ state, rules }) {
  return `Deal ${state.dealt + 1}${state.dealt < rules.deals ? ` of ${rules.deals}` : ""}`;
}

/**
 * Why the game goes on after its last deal, or after time was called.
 * @param {Turn} turn
 */
function whyExtra({ state, rules }) {
  if (state.dealt < rules.deals && !state.timeCalled) return null;
  const isForPool = state.pool && rules.leftover === "play_on";
  const why = isForPool ? "the pool must be won" : "the lead is shared";
  return h("p.note", {}, `An extra deal, because ${why}.`);
}

/** @param {Turn} turn */
export function buttons(turn) {
  const [result = "won"] = turn.taps;
  /** @type {(label: string, kind: string) => HTMLElement} */
  const jinx = (label, kind) =>
    button(label, () => turn.setTaps(result === kind ? [] : [kind]), {
      style: "plain",
      pressed: result === kind,
    });
  return h(
    "div",
    {},
    h("p.question", { "aria-live": "polite" }, QUESTIONS[result]),
    h(
      "div.sides",
      {},
      turn.names.map((name, side) => button(name, () => turn.finish({ result, side }))),
      turn.names.length > 2 &&
        button("Spoiled", () => turn.finish({ result: "spoiled" }), {
          style: "likely",
          disabled: result !== "won",
        }),
    ),
    turn.rules.jinx &&
      h("div.sides", {}, jinx("Jinx made", "jinx_made"), jinx("Jinx failed", "jinx_failed")),
    whyExtra(turn),
  );
}
