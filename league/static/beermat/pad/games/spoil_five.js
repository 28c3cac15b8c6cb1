/** Spoil Five: one tap for the winner or a spoiled hand, and two for a jinx or a leaving. */

import { button, h } from "../../dom.js";

/** @import { GamePad, Turn } from "../types.js" */

/** @type {Record<string, string>} */
const QUESTIONS = {
  won: "Who took three tricks?",
  jinx_made: "Who made the jinx?",
  jinx_failed: "Who failed the jinx?",
  leaves: "Who is leaving the game?",
};

/** @type {GamePad["cell"]} */
export function cell({ result = "", side: whose, leaves }, side) {
  if (leaves === side) return "left";
  return whose === side || result === "spoiled" ? result.replace("_", " ") : "\u00a0";
}

/** @type {NonNullable<GamePad["beside"]>} */
export function beside({ state }, side) {
  return state.gone?.includes(side) ? "left" : "";
}

/** @param {Turn} turn */
export function lastTap({ taps }) {
  return taps[0] === "leaves" ? "leaving" : "the jinx";
}

/** @param {Turn} turn */
export function title({ state, rules }) {
  return `Deal ${state.dealt + 1}${state.dealt < rules.deals ? ` of ${rules.deals}` : ""}`;
}

/**
 * Why the game goes on after its last deal, or after time was called.
 * @param {Turn} turn
 */
function whyExtra({ state, rules, previous }) {
  const hasPlayedOn = state.timeCalled && previous?.leaves === undefined;
  if (state.dealt < rules.deals && !hasPlayedOn) return null;
  const isForPool = state.pool && rules.leftover === "play_on";
  const why = isForPool ? "the pool must be won" : "the lead is shared";
  return h("p.note", {}, `An extra deal, because ${why}.`);
}

/** @param {Turn} turn */
export function buttons(turn) {
  const [result = "won"] = turn.taps;
  const { gone = [] } = turn.state;
  const isCrowded = turn.names.length - gone.length > 2;
  const choose = (/** @type {number} */ side) =>
    turn.finish(result === "leaves" ? { leaves: side } : { result, side });
  /** @type {(label: string, kind: string, style?: string) => HTMLElement} */
  const ask = (label, kind, style = "plain") =>
    button(label, () => turn.setTaps(result === kind ? [] : [kind]), {
      style,
      pressed: result === kind,
    });
  return h(
    "div",
    {},
    h("p.question", { "aria-live": "polite" }, QUESTIONS[result]),
    h(
      "div.sides",
      {},
      turn.names.map((name, side) =>
        button(name, () => choose(side), { disabled: gone.includes(side) }),
      ),
      isCrowded &&
        button("Spoiled", () => turn.finish({ result: "spoiled" }), {
          style: "likely",
          disabled: result !== "won",
        }),
    ),
    turn.rules.jinx &&
      h("div.sides", {}, ask("Jinx made", "jinx_made"), ask("Jinx failed", "jinx_failed")),
    whyExtra(turn),
    isCrowded &&
      ask(result === "leaves" ? "Nobody is leaving" : "Someone is leaving", "leaves", "link"),
  );
}
