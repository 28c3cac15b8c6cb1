/** Spoil Five: take three tricks for the pool, or spoil the hand and let it grow. */

/** @import { Ending, Fault, Hand, Sheet, State, Step, Turn } from "./sheet.js" */

const TRICKS = 5;

/**
 * What the named player did, the tricks that fit it, and how to say so.
 * @type {Record<string, {did: string, fit: number[], rule: string}>}
 */
const RESULTS = {
  won: { did: "took the pool", fit: [3, 4, 5], rule: "A winner has three tricks or more" },
  jinx_made: { did: "made a jinx", fit: [5], rule: "A made jinx has all five tricks" },
  jinx_failed: {
    did: "failed a jinx",
    fit: [3, 4],
    rule: "A failed jinx has three or four tricks",
  },
};

/** @param {Sheet} sheet */
export function start(sheet) {
  return { pool: sheet.opening_pool ?? 0 };
}

/**
 * @param {Turn} turn
 * @returns {Step | Fault[]}
 */
export function play({ sheet, names, hand, before, begun }) {
  const { rules } = sheet;
  const faults = [...checkResult(rules, names, hand), ...checkTricks(names, hand)];
  if (faults.length) return faults;

  const sides = names.length;
  const dealer = ((sheet.first_dealer ?? 0) + before.dealt) % sides;
  const dealerAlone = before.pool && rules.after_spoil === "dealer";
  const anted = begun.totals.map((total, side) =>
    dealerAlone && side !== dealer ? total : total - rules.ante,
  );
  const totals = hand.result === "jinx_made" ? anted.map((total) => total - rules.ante) : anted;
  // Chips are conserved, so whatever the players have paid, penalties too, is in the pool.
  let pool = (sheet.opening_pool ?? 0) - sum(totals);
  if (hand.side != null && hand.result !== "jinx_failed") {
    totals[hand.side] += pool;
    pool = 0;
  }
  const over = begun.dealt >= rules.deals || begun.timeCalled;
  if (over && rules.leftover === "split") {
    for (let place = 0; place < sides; place++) {
      totals[(dealer + 1 + place) % sides] += Math.ceil((pool - place) / sides);
    }
    pool = 0;
  }
  const state = { ...begun, totals, pool };
  return { state: { ...state, ending: over ? judge(rules, names, state) : null }, complete: true };
}

/**
 * @param {Hand} hand
 * @param {string[]} names
 */
export function summarise({ result = "", side }, names) {
  return side == null ? "Spoiled" : `${names[side]} ${RESULTS[result].did}`;
}

/** @param {number[]} figures */
function sum(figures) {
  return figures.reduce((total, figure) => total + figure, 0);
}

/**
 * @param {Sheet["rules"]} rules
 * @param {string[]} names
 * @param {Hand} hand
 * @returns {Fault[]}
 */
function checkResult(rules, names, { result = "" }) {
  if (result === "spoiled" && names.length === 2) {
    const message = "With two players, one always takes three tricks: the hand can't be spoiled.";
    return [{ code: "cannot_spoil", message }];
  }
  if (result.startsWith("jinx") && !rules.jinx) {
    return [{ code: "no_jinx", message: "The jinx isn't played at this table." }];
  }
  return [];
}

/**
 * @param {string[]} names
 * @param {Hand} hand
 * @returns {Fault[]}
 */
function checkTricks(names, { result = "", side, tricks: given }) {
  if (!given) return [];
  const tricks = given.flat();
  const [total, most] = [sum(tricks), Math.max(...tricks)];
  const faults = [];
  if (total > TRICKS || (side == null && total < TRICKS)) {
    faults.push({ code: "tricks_total", message: `Tricks add up to ${total}; a hand has 5.` });
  }
  if (side == null && most > 2) {
    const taker = names[tricks.indexOf(most)];
    const message = `${taker} took ${most} tricks, so the hand wasn't spoiled.`;
    faults.push({ code: "tricks_result", message });
  }
  if (side != null && !RESULTS[result].fit.includes(tricks[side])) {
    const message = `${RESULTS[result].rule}; ${names[side]} has ${tricks[side]}.`;
    faults.push({ code: "tricks_result", message });
  }
  return faults;
}

/**
 * @param {Sheet["rules"]} rules
 * @param {string[]} names
 * @param {State} state
 * @returns {Ending | null}
 */
function judge(rules, names, { totals, pool, dealt }) {
  const winners = [...totals.keys()].filter((side) => totals[side] === Math.max(...totals));
  if (pool && rules.leftover === "play_on") return null;
  if (winners.length > 1 && rules.level === "play_on") return null;
  const others = winners.map((side) => names[side]);
  const last = others.pop();
  const led = `${others.length ? `${others.join(", ")} and ${last}` : last} had the most chips`;
  const carried = pool ? ` A pool of ${pool} is carried on.` : "";
  if (dealt < rules.deals) {
    return { winners, code: "time", text: `${led} when time was up.${carried}` };
  }
  const text = `${led} after ${dealt} deal${dealt === 1 ? "" : "s"}.${carried}`;
  return { winners, code: "deals", text };
}
