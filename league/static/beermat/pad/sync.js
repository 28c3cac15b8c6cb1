/** Sends a match's waiting entries in order, and fetches what other phones have sent. */

import { isSuperseded, reconcile } from "./conflicts.js";
import { newId } from "./match.js";
import { takeCard, takeGame } from "./store.js";

/** @import { Store } from "./store.js" */
/** @import { Kept } from "./types.js" */
/** @typedef {{status: number, body: any}} Reply */

const TIMEOUT_MS = 10_000;

export class Sync {
  /**
   * @param {Store} store
   * @param {() => void} onChange
   */
  constructor(store, onChange) {
    this.store = store;
    this.onChange = onChange;
    /** Why the server can't be reached, or "". */
    this.obstacle = "";
    /** How far the server's clock is ahead of this phone's. */
    this.skewMs = 0;
    this.isSending = false;
    this.isPolling = false;
  }

  async send() {
    if (this.isSending) return;
    this.isSending = true;
    let sentAny = false;
    try {
      while (await this.sendFirst()) sentAny = true;
    } finally {
      this.isSending = false;
    }
    if (sentAny) await this.poll();
  }

  async sendFirst() {
    const { queue, trouble, urls } = this.store.read();
    if (!queue.length || trouble) return false;
    const { was: _was, at: _at, ...entry } = queue[0];
    const reply = await this.call(urls.entries, entry);
    if (!reply) return false;
    this.store.update((kept) => takeReply(kept, entry.id, reply));
    this.onChange();
    return true;
  }

  async poll() {
    if (this.isPolling) return;
    this.isPolling = true;
    const { urls, card } = this.store.read();
    const reply = await this.call(urls.card, undefined, { "If-None-Match": `"${card.version}"` });
    this.isPolling = false;
    if (reply?.status === 200) this.store.update((kept) => takeCard(kept, reply.body));
    this.onChange();
  }

  /**
   * @param {{side: number, agrees: boolean, note?: string}} verdict
   * @returns {Promise<string>} What went wrong, or "".
   */
  async giveVerdict(verdict) {
    const { urls, card } = this.store.read();
    const reply = await this.call(urls.verdict, { ...verdict, result: card.result });
    if (!reply) return `${this.obstacle} Try again in a moment.`;
    if (reply.status !== 200) return messageOf(reply);
    this.store.update((kept) => takeCard(kept, reply.body));
    return "";
  }

  /**
   * @param {string} url
   * @param {object} [body]
   * @param {Record<string, string>} [more]
   * @returns {Promise<Reply | null>} Null unless Beermat itself gave an answer worth acting on.
   */
  async call(url, body, more = {}) {
    const { token, csrf } = this.store.read();
    const secret = token ? { Authorization: `Link ${token}` } : { "X-CSRFToken": csrf ?? "" };
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
    try {
      const response = await fetch(url, {
        method: body ? "POST" : "GET",
        body: JSON.stringify(body),
        headers: /** @type {any} */ ({ "Content-Type": "application/json", ...secret, ...more }),
        cache: "no-store",
        signal: timeout.signal,
      });
      const { status } = response;
      // A pub's wifi may answer with its own sign-in page, which fails here as it should.
      const reply = { status, body: status === 304 ? null : await response.json() };
      this.noteTime(response);
      this.obstacle = [200, 201, 304, 400, 409].includes(status) ? "" : messageOf(reply);
      if (!this.obstacle) return reply;
    } catch {
      this.obstacle = "No signal.";
    } finally {
      clearTimeout(timer);
    }
    this.onChange();
    return null;
  }

  /** @param {Response} response */
  noteTime(response) {
    const skew = Date.parse(response.headers.get("Date") ?? "") - Date.now();
    this.skewMs = Math.abs(skew) > 3000 ? skew : 0;
  }
}

/** @param {Reply} reply */
function messageOf({ body }) {
  return body.problems.map((/** @type {{message: string}} */ each) => each.message).join(" ");
}

/**
 * @param {Kept} kept
 * @param {string} id
 * @param {Reply} reply
 */
function takeReply(kept, id, reply) {
  const code = reply.body.problems?.[0].code;
  if (code === "id_reused" && kept.queue[0]?.id === id) kept.queue[0].id = newId();
  if (reply.body.sheet) takeGame(kept, reply.body.sheet);
  if (kept.queue[0]?.id !== id) return;
  if (code === "stale") {
    reconcile(kept);
  } else if (code === "held") {
    kept.held += kept.queue.shift()?.kind === "open" ? 0 : 1;
  } else if (isSuperseded(kept)) {
    kept.queue.shift();
  } else {
    kept.trouble = { id, refusal: messageOf(reply) };
  }
}
