/**
 * What to do with the first waiting entry when the sheet has moved on without it. Each later entry
 * is then judged in its turn, so only real differences are put to the people at the table.
 */

import { allHands, newId, sameGame, sentGame } from "./match.js";

/** @import { Entry, Game, Kept } from "./types.js" */

/**
 * Equal as JSON, in whatever order the keys came.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
export function same(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return (one ?? null) === (other ?? null);
  return Object.keys({ ...one, ...other }).every((key) => same(one[key], other[key]));
}

/**
 * @param {any} whole
 * @param {any} part
 */
function includes(whole, part) {
  return Object.keys(part).every((key) => same(whole[key], part[key]));
}

/** @param {Kept} kept */
function following(kept) {
  const [entry, ...later] = kept.queue;
  const next = later.find((each) => sameGame(each, entry));
  return next?.number === entry.number ? next : undefined;
}

/**
 * @param {Entry} entry
 * @param {Game} game
 * @returns {"resend" | "drop" | "ask"}
 */
function judge({ kind, number = 0, hand, was, result }, game) {
  const theirs = allHands(game)[number - 1];
  const isNext = number === game.hands.length + 1;
  switch (kind) {
    case "open":
      if (theirs) return includes(theirs, hand) ? "drop" : "ask";
      return isNext ? "resend" : "ask";
    case "hand":
      if (isNext) return !theirs || includes(hand, theirs) ? "resend" : "ask";
      return same(theirs, hand) ? "drop" : "ask";
    case "correct":
    case "insert":
      if (same(theirs, was)) return "resend";
      return same(theirs, hand) ? "drop" : "ask";
    case "void":
      if (!theirs) return "drop";
      return same(theirs, was) ? "resend" : "ask";
    case "report":
      if (same(game.report, result)) return "drop";
      return game.winners.length ? "ask" : "resend";
    case "unreport":
      return game.report ? "resend" : "drop";
    default:
      return "resend";
  }
}

/** @param {Kept} kept */
export function reconcile(kept) {
  const [entry] = kept.queue;
  const game = sentGame(kept, entry);
  const next = following(kept);
  if (next?.kind === "void" && (entry.kind === "hand" || entry.kind === "open")) {
    kept.queue = kept.queue.filter((each) => each !== entry && each !== next);
    return;
  }
  const verdict = judge(entry, game);
  if (verdict === "resend") entry.after = game.head;
  else if (verdict === "drop" || isSuperseded(kept)) kept.queue.shift();
  else kept.trouble = { id: entry.id };
}

/**
 * Bids need no asking about when their whole hand is waiting behind them.
 * @param {Kept} kept
 */
export function isSuperseded(kept) {
  return kept.queue[0].kind === "open" && following(kept)?.kind === "hand";
}

/**
 * @param {Kept} kept
 * @param {number} by
 */
function renumberLater(kept, by) {
  const [entry, ...later] = kept.queue;
  for (const each of later) {
    if (sameGame(each, entry) && each.number && each.number >= (entry.number ?? 0))
      each.number += by;
  }
}

/** @param {Kept} kept */
export function keepTheirs(kept) {
  const [entry] = kept.queue;
  const played = sentGame(kept, entry).hands.length;
  const addsHand =
    entry.kind === "insert" || (entry.kind === "hand" && (entry.number ?? 0) > played);
  if (addsHand) renumberLater(kept, -1);
  kept.queue.shift();
  kept.trouble = null;
}

/** @param {Kept} kept */
export function useMine(kept) {
  const [entry] = kept.queue;
  const game = sentGame(kept, entry);
  const number = entry.number ?? 0;
  const theirs = game.hands[number - 1];
  if (theirs && (entry.kind === "hand" || entry.kind === "open")) {
    entry.hand = entry.kind === "open" ? { ...theirs, ...entry.hand } : entry.hand;
    entry.kind = "correct";
  } else if (!theirs && entry.hand) {
    renumberLater(kept, game.hands.length + 1 - number);
    entry.number = game.hands.length + 1;
    if (entry.kind === "correct") entry.kind = "insert";
  }
  resendAtHead(kept, game);
}

/**
 * They were two different hands, so this phone's goes in after the other.
 * @param {Kept} kept
 */
export function keepBoth(kept) {
  const [entry] = kept.queue;
  renumberLater(kept, 1);
  entry.number = (entry.number ?? 0) + 1;
  entry.kind = "insert";
  resendAtHead(kept, sentGame(kept, entry));
}

/**
 * @param {Kept} kept
 * @param {Game} game
 */
function resendAtHead(kept, game) {
  const [entry] = kept.queue;
  entry.id = newId();
  entry.after = game.head;
  entry.was = allHands(game)[(entry.number ?? 0) - 1] ?? null;
  kept.trouble = null;
}
