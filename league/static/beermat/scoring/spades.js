/** Spades: two partnerships, thirteen tricks, and a contract to make. */

/** @import { Bid, Ending, Fault, Hand, Sheet, State, Step, Turn } from "./sheet.js" */
/** @typedef {Sheet["rules"]} Rules */
/** @typedef {State & {bags: number[], sets: number[], setsRunning: number[]}} SpadesState */
/**
 * @typedef {object} SideBid
 * @property {number} contract
 * @property {boolean} blind
 * @property {boolean} byPlayer
 * @property {{seat: number, blind: boolean}[]} nils
 */

const SIDES = [0, 1];
const TRICKS = 13;
const TRICK_POINTS = 10;
const RENEGE_TRICKS = 3;

export function start() {
  return { bags: [0, 0], sets: [0, 0], setsRunning: [0, 0] };
}

/**
 * @param {Turn} turn
 * @returns {Step | Fault[]}
 */
export function play(turn) {
  const { sheet, hand, before } = turn;
  const bidsItself = sheet.rules.first_hand_bids_itself && before.dealt === 0;
  const bids = bidsItself ? [] : (hand.bids ?? []).map(readBid);
  const inPlay = turn.last && !bidsItself && !hand.tricks;
  const faults = [...checkBids(turn, bids, bidsItself), ...(inPlay ? [] : checkTricks(turn, bids))];
  if (faults.length) return faults;
  return { state: inPlay ? before : scoreHand(turn, bids), complete: !inPlay };
}

/**
 * @param {Hand} hand
 * @param {string[]} names
 */
export function summarise({ bids, tricks }, names) {
  const told = names.map((name, side) => {
    const parts = [bids && `bid ${say(bids[side])}`, tricks && `took ${say(tricks[side])}`];
    return `${name} ${parts.filter(Boolean).join(", ")}`;
  });
  return told.join("; ");
}

/**
 * @param {Bid | string} figure
 * @returns {string}
 */
function say(figure) {
  if (Array.isArray(figure)) return figure.map(say).join(" + ");
  return typeof figure === "object" ? `${figure.blind} blind` : String(figure).replace("_", " ");
}

/** @param {number | (number | number[])[]} figures */
function sum(figures) {
  return [figures].flat(2).reduce((total, figure) => total + figure, 0);
}

/**
 * @param {Bid} bid
 * @returns {SideBid}
 */
function readBid(bid) {
  if (!Array.isArray(bid)) {
    const blind = typeof bid === "object";
    return { contract: blind ? bid.blind : bid, blind, byPlayer: false, nils: [] };
  }
  const numbers = bid.map((each) => (typeof each === "number" ? each : 0));
  const nils = bid
    .map((each, seat) => ({ seat, blind: each === "blind_nil" }))
    .filter(({ seat }) => numbers[seat] === 0);
  return { contract: sum(numbers), blind: false, byPlayer: true, nils };
}

/**
 * @param {Turn} turn
 * @param {SideBid[]} bids
 * @param {boolean} bidsItself
 * @returns {Fault[]}
 */
function checkBids({ sheet, names, hand, before }, bids, bidsItself) {
  if (bidsItself) {
    const message = "The first hand bids itself at this table: give only its tricks.";
    return hand.bids ? [{ code: "bids_itself", message }] : [];
  }
  if (!hand.bids) {
    return [{ code: "bids_shape", message: "A hand needs a bid for each of the two sides." }];
  }
  return bids.flatMap((bid, side) => {
    const name = names[side];
    if (!bid.byPlayer && bid.contract === 0) {
      const message = `${name} can't bid nil as a side. A nil is one player's bid: give both bids.`;
      return [{ code: "side_nil", message }];
    }
    const behind = before.totals[1 - side] - before.totals[side];
    return Object.entries(forbidden(sheet.rules, bid, behind))
      .filter(([, reason]) => reason)
      .map(([code, reason]) => ({ code, message: `${name}: ${reason}` }));
  });
}

/**
 * Each code with its reason, or with false where the bid passes.
 * @param {Rules} rules
 * @param {SideBid} bid
 * @param {number} behind
 * @returns {Record<string, string | false>}
 */
function forbidden(rules, { contract, blind, byPlayer, nils }, behind) {
  const nil = nils.some((each) => !each.blind);
  const blindNil = nils.some((each) => each.blind);
  const blindAllowed =
    (blindNil && rules.blind_nil_points !== null) || (blind && rules.min_blind_bid !== null);
  return {
    contract_too_high:
      contract > TRICKS && `the bids add up to ${contract}; a hand has only 13 tricks.`,
    contract_too_low:
      contract < rules.min_bid &&
      `a contract of ${contract} is under the least allowed, ${rules.min_bid}.`,
    bid_by_side: byPlayer && rules.bid_by === "side" && "partners agree one bid at this table.",
    bid_by_player:
      !byPlayer && rules.bid_by === "player" && "each player bids for themselves at this table.",
    no_nil: nil && rules.nil_points === null && "nil isn't played at this table.",
    no_blind_nil:
      blindNil && rules.blind_nil_points === null && "blind nil isn't played at this table.",
    no_blind_bid:
      blind && rules.min_blind_bid === null && "blind bids aren't played at this table.",
    blind_bid_too_low:
      blind &&
      contract < (rules.min_blind_bid ?? 0) &&
      `a blind bid is at least ${rules.min_blind_bid}.`,
    not_behind:
      blindAllowed &&
      behind < rules.blind_behind &&
      (rules.blind_behind
        ? `a side must be ${rules.blind_behind} or more behind to bid blind.`
        : "a side that is ahead may not bid blind."),
  };
}

/**
 * @param {Turn} turn
 * @param {SideBid[]} bids
 * @returns {Fault[]}
 */
function checkTricks({ names, hand: { tricks } }, bids) {
  if (!tricks) {
    return [{ code: "tricks_shape", message: "A hand needs the tricks of each of the two sides." }];
  }
  const faults = [];
  if (sum(tricks) !== TRICKS) {
    const message = `Tricks add up to ${sum(tricks)}; a hand has 13.`;
    faults.push({ code: "tricks_total", message });
  }
  for (const [side, bid] of bids.entries()) {
    if (bid.nils.length && !Array.isArray(tricks[side])) {
      const message = `${names[side]} bid a nil, so give each player's tricks.`;
      faults.push({ code: "nil_needs_tricks", message });
    }
  }
  return faults;
}

/**
 * @param {Turn} turn
 * @param {SideBid[]} bids None for a hand that bids itself.
 * @returns {State}
 */
function scoreHand({ sheet: { rules }, names, hand, begun }, bids) {
  const { totals, bags, sets, setsRunning } = /** @type {SpadesState} */ (begun);
  const tricks = (hand.tricks ?? []).map((each) => [each].flat());
  const reneged = (hand.penalties ?? []).filter(({ kind }) => kind === "renege");
  const reneges = SIDES.map((side) => reneged.filter((each) => each.side === side).length);
  const aside = SIDES.map((side) => {
    const nils = bids[side] && rules.failed_nil !== "helps" ? bids[side].nils : [];
    return sum(nils.map(({ seat }) => tricks[side][seat]));
  });
  const own = SIDES.map((side) => sum(tricks[side]) - aside[side]);
  const cost = rules.renege === "tricks" ? RENEGE_TRICKS : 0;
  const passed = SIDES.map((side) => Math.min(own[side], cost * reneges[side]));
  const boston = SIDES.find((side) => sum(tricks[side]) === TRICKS && !reneges[side]);

  const scores = SIDES.map((side) => {
    const bid = bids[side];
    const took = own[side] - passed[side] + passed[1 - side];
    const made = took >= (bid?.contract ?? 0) && !(rules.renege === "set" && reneges[side]);
    const bonus = side === boston ? (rules.boston_points ?? 0) : 0;
    if (!bid) return { made, held: 0, points: bonus + (made ? took : -took) * TRICK_POINTS };
    const over = (made ? took - bid.contract : 0) + (rules.failed_nil === "bags" ? aside[side] : 0);
    const [times, held] = fillBags(rules, bags[side] + over);
    const extras = bonus + over * rules.overtrick_points - times * rules.bag_penalty;
    return { made, held, points: bidPoints(rules, bid, tricks[side], made) + extras };
  });
  const state = {
    ...begun,
    totals: scores.map(({ points }, side) => totals[side] + points),
    bags: scores.map(({ held }) => held),
    sets: scores.map(({ made }, side) => sets[side] + (made ? 0 : 1)),
    setsRunning: scores.map(({ made }, side) => (made ? 0 : setsRunning[side] + 1)),
  };
  return { ...state, ending: judge(rules, names, state, boston) };
}

/**
 * @param {Rules} rules
 * @param {SideBid} bid
 * @param {number[]} tricks
 * @param {boolean} made
 */
function bidPoints(rules, { contract, blind, nils }, tricks, made) {
  const plain = TRICK_POINTS * contract;
  const worth = made && contract >= 10 ? (rules.ten_bid_points ?? plain) : plain;
  const forNils = nils.map(
    (nil) => (tricks[nil.seat] ? -1 : 1) * (nil.blind ? rules.blind_nil_points : rules.nil_points),
  );
  return (made ? worth : -worth) * (blind ? 2 : 1) + sum(forNils);
}

/**
 * How many penalties are due, and the bags left after them.
 * @param {Rules} rules
 * @param {number} bags
 */
function fillBags(rules, bags) {
  const limit = rules.bag_limit;
  if (!limit) return [0, 0];
  if (rules.bags === "carry") return [Math.floor(bags / limit), bags % limit];
  return bags >= limit ? [1, 0] : [0, bags];
}

/**
 * @param {Rules} rules
 * @param {string[]} names
 * @param {SpadesState} state
 * @param {number | undefined} boston
 * @returns {Ending | null}
 */
function judge(rules, names, state, boston) {
  if (boston !== undefined && rules.boston_wins) {
    return { winners: [boston], code: "boston", text: `${names[boston]} took all 13 tricks.` };
  }
  const losses = SIDES.map((side) => lossOf(rules, state, side));
  for (const [side, loss] of losses.entries()) {
    if (loss && !losses[1 - side]) {
      return { winners: [1 - side], code: loss.code, text: `${names[side]} ${loss.how}.` };
    }
  }
  const { totals, dealt } = state;
  if (totals[0] === totals[1]) return null;
  const ahead = totals[0] > totals[1] ? 0 : 1;
  const [winners, leader] = [[ahead], names[ahead]];
  if (losses.every(Boolean)) {
    const text = `Both sides went out; ${leader} had the higher total.`;
    return { winners, code: "both_lost", text };
  }
  if (totals[ahead] >= rules.target) {
    return { winners, code: "target", text: `${leader} reached ${rules.target}.` };
  }
  if (dealt >= (rules.hand_limit ?? Infinity)) {
    const text = `${leader} led after ${dealt} hand${dealt === 1 ? "" : "s"}.`;
    return { winners, code: "hand_limit", text };
  }
  if (!state.timeCalled) return null;
  return { winners, code: "time", text: `${leader} led when time was up.` };
}

/**
 * @param {Rules} rules
 * @param {SpadesState} state
 * @param {number} side
 */
function lossOf(rules, { totals, sets, setsRunning }, side) {
  if (totals[side] <= (rules.floor ?? -Infinity)) {
    return { code: "floor", how: `fell to ${rules.floor} or below` };
  }
  if (sets[side] >= (rules.sets_to_lose ?? Infinity)) {
    return { code: "sets", how: `had ${sets[side]} set${sets[side] === 1 ? "" : "s"}` };
  }
  if (setsRunning[side] >= (rules.sets_running_to_lose ?? Infinity)) {
    return { code: "sets_running", how: `had ${setsRunning[side]} sets running` };
  }
  return null;
}
