/** Twenty-Five and Forty-Five: five points a trick, and the game ends at the very trick. */

/** @import { Ending, Fault, Hand, Step, Turn } from "./sheet.js" */

const TRICKS = 5;
const TRICK_POINTS = 5;

export function start() {
  return {};
}

/**
 * @param {Turn} turn
 * @returns {Step | Fault[]}
 */
export function play({ sheet: { rules }, names, hand, begun }) {
  const { trick_winners: takers = [], best_trump: best } = hand;
  const playedOut = takers.length === TRICKS;
  const swept = rules.five_tricks_win && playedOut && new Set(takers).size === 1;
  const awards = takers.map((side) => [side, TRICK_POINTS]);
  if (best != null && playedOut && !swept) awards.push([best, rules.best_trump_points]);

  const totals = [...begun.totals];
  /** @type {Ending | null} */
  let ending = null;
  for (const [side, points] of awards) {
    totals[side] += points;
    if (totals[side] >= rules.target) {
      const text = `${names[side]} reached ${rules.target} first.`;
      ending = { winners: [side], code: "target", text };
      break;
    }
  }

  const faults = [];
  if (best != null && !takers.includes(best)) {
    const message = `${names[best]} took no trick, so can't have played the best trump.`;
    faults.push({ code: "best_trump_no_trick", message });
  }
  if (!ending && !playedOut) {
    const given = `${takers.length} trick${takers.length === 1 ? "" : "s"}`;
    faults.push({ code: "tricks_total", message: `Only ${given} given; a hand has 5.` });
  }
  if (faults.length) return faults;

  if (!ending && swept) {
    const text = `${names[takers[0]]} took all five tricks.`;
    ending = { winners: [takers[0]], code: "five_tricks", text };
  }
  const ahead = [...totals.keys()].filter((side) => totals[side] === Math.max(...totals));
  if (!ending && begun.timeCalled && ahead.length === 1) {
    ending = { winners: ahead, code: "time", text: `${names[ahead[0]]} led when time was up.` };
  }
  return { state: { ...begun, totals, ending }, complete: true };
}

/**
 * @param {Hand} hand
 * @param {string[]} names
 */
export function summarise({ trick_winners: takers = [], best_trump: best }, names) {
  const told = `Tricks: ${takers.map((side) => names[side]).join(", ")}`;
  return best == null ? told : `${told}; best trump: ${names[best]}`;
}
