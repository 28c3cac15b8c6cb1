/** What each of the server's answers does to the waiting entries. */

import { giveWay, later, reconcile } from "./conflicts.js";
import { newId, now, progress, sentGame } from "./match.js";
import { forgetGame, takeGame } from "./store.js";

/** @import { Address, Entry, Kept, Reply } from "./types.js" */

/** @param {Reply} reply */
export function messageOf({ body }) {
  return body.problems.map((/** @type {{message: string}} */ each) => each.message).join(" ");
}

/**
 * A later game's hands are not refused, but kept, while an earlier game has reopened.
 * @param {Kept} kept
 */
export function waitsForEarlierGame(kept) {
  const [{ table, game }] = kept.queue;
  if (sentGame(kept, { table, game }).version) return false;
  const { games, done } = progress(kept).tables[table - 1];
  return game > games && !done && !["confirmed", "void"].includes(kept.card.status);
}

/**
 * @param {Kept} kept
 * @param {string} id
 * @param {Reply} reply
 */
export function takeReply(kept, id, reply) {
  const code = reply.body.problems?.[0].code;
  if (code === "id_reused" && kept.queue[0]?.id === id) kept.queue[0].id = newId();
  if (reply.body.sheet) takeGame(kept, reply.body.sheet);
  if (kept.queue[0]?.id !== id) return;
  if (code === "held") {
    // What follows is held too, as this phone had it.
    const [next] = later(kept);
    if (next) next.after = id;
    kept.held += kept.queue.shift()?.kind === "open" ? 0 : 1;
    Object.assign(kept, { heldBecause: messageOf(reply), seen: null });
  } else if (!giveWay(kept)) {
    if (code === "stale") reconcile(kept);
    else kept.trouble = { id, refusal: messageOf(reply) };
  }
}

/**
 * A server restored from a backup has lost hands that this phone still has, so they go again.
 * @param {Kept} kept
 * @param {Address} at
 */
export function queueAgain(kept, { table, game }) {
  /** @type {Entry[]} */
  const again = sentGame(kept, { table, game }).hands.map((hand, index) => {
    const chain = { id: newId(), after: newId(), at: now(kept) };
    return { kind: "hand", number: index + 1, hand, table, game, ...chain };
  });
  forgetGame(kept, { table, game });
  kept.queue.unshift(...again);
}
