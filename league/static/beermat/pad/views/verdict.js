/** The end of the match: agree the result, or dispute it. */

import { button, h } from "../../dom.js";
import { progress } from "../match.js";
import { form, input, refusal, sideChoice } from "./fields.js";

/** @import { Pad } from "../pad.js" */

/** @type {Record<string, string>} */
const SAID = {
  confirmed: "✓ The result is confirmed. Only an organiser can change it now.",
  disputed: "The result is disputed. It is out of the table until an organiser rules on it.",
  level: "It is level where someone must go through. The organiser will decide by lot.",
};

/** @param {Pad} pad */
export function verdict(pad) {
  const { card, queue, friendly, next } = pad.kept;
  if (!pad.isLocked && (friendly || !progress(pad.kept).done)) return null;
  if (queue.length) return h("p.note", {}, "The result will count once it has been sent.");
  return [
    SAID[card.status] && h("p.note", { role: "status" }, SAID[card.status]),
    card.status === "provisional" && (pad.panel === "dispute" ? dispute(pad) : agree(pad)),
    next && h("p", {}, h("a.button.wide.plain", { href: next }, "Next match at this table")),
  ];
}

/**
 * @param {Pad} pad
 * @param {{side: number, agrees: boolean, note?: string}} given
 */
async function give(pad, given) {
  const message = await pad.sync.giveVerdict(given);
  pad.show(message ? { message } : { panel: "" });
}

/** @param {Pad} pad */
function agree(pad) {
  const { card, side: own } = pad.kept;
  const others = [...card.sides.keys()].filter((side) => side !== card.reported_by);
  // With nothing to say who reported, it is a beaten side's word that is worth having.
  const beaten = others.filter((side) => card.places[side] !== 1);
  const unknown = card.reported_by === null && beaten.length ? beaten : others;
  const asked = own !== null && others.includes(own) ? [own] : unknown;
  return [
    h("h3", {}, "Is that right?"),
    h(
      "p",
      {},
      asked[0] === own ? "" : "Pass the phone to another side. ",
      `The result counts now, as provisional, and is confirmed after ${card.confirm_hours} hours if nobody speaks.`,
    ),
    refusal(pad),
    h(
      "div.stack",
      {},
      asked.map((side) =>
        button(`Confirm for ${card.sides[side]}`, () => give(pad, { side, agrees: true })),
      ),
      button("Dispute the result", () => pad.show({ panel: "dispute" }), { style: "plain" }),
    ),
  ];
}

/** @param {Pad} pad */
function dispute(pad) {
  pad.typed.side ??= String(
    pad.kept.side ??
      Math.max(
        0,
        pad.kept.card.places.findIndex((at) => at !== 1),
      ),
  );
  return form(
    () => give(pad, { side: Number(pad.typed.side), agrees: false, note: pad.typed.note }),
    h("h3", {}, "Dispute the result"),
    refusal(pad),
    sideChoice(pad, "side", "Who disputes it"),
    input(pad, "note", "What is wrong", { maxlength: 300 }),
    h(
      "p.actions.fill",
      {},
      h("button", {}, "Send the dispute"),
      button("Back", () => pad.show({ panel: "" }), { style: "plain" }),
    ),
  );
}
