/** What the phone keeps of each match. A hand is written here before it is sent. */

import { localGame, same, sameGame, waiting } from "./match.js";

/** @import { Address, Card, Game, Kept, Setup } from "./types.js" */

// The name and the shape outlive releases, so that a new release never strands a queue.
const PREFIX = "beermat.match.";
const FORGET_AFTER_MS = 60 * 24 * 60 * 60 * 1000;

export class Store {
  /** @param {Kept} kept */
  constructor(kept) {
    this.key = PREFIX + kept.card.uid;
    this.last = kept;
    /** False when the browser won't store: then the hands last only as long as the page. */
    this.isSafe = true;
  }

  /** @param {Setup} setup */
  static open(setup) {
    const blank = { queue: [], trouble: null, held: 0, at: null, touched: 0 };
    const store = new Store({ ...blank, ...setup });
    store.update((kept) => {
      const card = kept.card;
      Object.assign(kept, setup, { card });
      takeCard(kept, setup.card);
      if (kept.draft) Object.assign(kept, { drafts: [kept.draft], draft: null });
    });
    return store;
  }

  /** The matches that still have hands to send. Old, finished ones are forgotten. */
  static withQueues() {
    return storedKeys().flatMap((key) => {
      const kept = load(key);
      if (kept && waiting(kept)) return [new Store(kept)];
      if (kept && Date.now() - kept.touched > FORGET_AFTER_MS) localStorage.removeItem(key);
      return [];
    });
  }

  /** Read afresh each time, since another tab may have the same match open. */
  read() {
    if (this.isSafe) this.last = load(this.key) ?? this.last;
    return this.last;
  }

  /** @param {(kept: Kept) => void} change */
  update(change) {
    const kept = this.read();
    change(kept);
    kept.touched = Date.now();
    try {
      localStorage.setItem(this.key, JSON.stringify(kept));
      this.isSafe = true;
    } catch {
      this.isSafe = false;
    }
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @returns {Kept | null}
 */
function load(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Replies arrive in any order, and a kept page may be days old: the newer always wins.
 * @param {Kept} kept
 * @param {Card} card
 */
export function takeCard(kept, card) {
  const [older, newer] = card.version >= kept.card.version ? [kept.card, card] : [card, kept.card];
  kept.card = { ...older, ...newer, games: older.games };
  for (const game of newer.games) takeGame(kept, game);
}

/**
 * @param {Kept} kept
 * @param {Game} game
 */
export function takeGame(kept, game) {
  const at = { table: game.table, game: game.number };
  // An entry whose reply was lost has arrived all the same.
  const arrived = kept.queue.filter((entry) => game.known.includes(entry.id));
  const expected = localGame({ ...kept, queue: arrived }, at);
  kept.queue = kept.queue.filter((entry) => !arrived.includes(entry));
  if (kept.trouble?.id !== kept.queue[0]?.id) kept.trouble = null;
  if (!game.version || game.version < expected.version) return;

  const stillWaiting = kept.queue.filter((entry) => sameGame(entry, at));
  if (expected.hands.some((hand, index) => !same(hand, game.hands[index]))) {
    for (const entry of stillWaiting) entry.unsure = true;
  }
  // The other phone may have put right what the table was being asked about.
  if (game.version > expected.version && stillWaiting.includes(kept.queue[0])) kept.trouble = null;
  // A game begun with no signal began before the server heard of it.
  const beganSooner = Date.parse(expected.started_at ?? "") < Date.parse(game.started_at ?? "");
  forgetGame(kept, at);
  kept.card.games.push(beganSooner ? { ...game, started_at: expected.started_at } : game);
}

/**
 * @param {Kept} kept
 * @param {Address} at
 */
export function forgetGame({ card }, at) {
  card.games = card.games.filter((each) => each.table !== at.table || each.number !== at.game);
}
