/** Asks for something again whenever the server's stream says so, and on a timer without one. */

const SILENT_AFTER_MS = 30_000; // The server sends a beat every 20 seconds.
const EVEN_SO_MS = 300_000;
const BEHIND_MS = 2500;
// A timed poll may get an answer half a second old, which must not predate what is shown.
const JUST_ANSWERED_MS = 1000;
// A browser has six connections to a host, and a page of embeds must not hold them all.
const MOST_FRAMES = 4;

/**
 * @param {(headers: Record<string, string>) => Promise<Headers | undefined>} ask Gives the
 *   answer's headers, if Beermat answered.
 * @param {number} everyMs
 * @param {() => void} [onBeat] Nothing has changed.
 */
export function follow(ask, everyMs, onBeat) {
  /** @type {EventSource | undefined} */
  let stream;
  let isUp = false;
  let heardAt = 0;
  let askedAt = 0;
  let answeredAt = 0;
  let isAsking = false;
  let isOwed = false;
  let behind = 0;

  function close() {
    stream?.close();
    stream = undefined;
    isUp = false;
  }

  /** @param {string} address */
  function open(address) {
    heardAt = Date.now();
    stream = new EventSource(address);
    stream.onmessage = ({ data }) => {
      isUp = true;
      heardAt = Date.now();
      if (data === "changed") askAgain();
      else onBeat?.();
    };
    // The browser would reconnect, but the page must first learn whether it may still be read.
    stream.onerror = () => {
      const wasUp = isUp;
      close();
      if (wasUp) askAgain();
    };
  }

  /** An answer that is already on its way may be from before the change. */
  function askAgain() {
    isOwed = true;
    askNow();
  }

  async function askNow(isTimed = false) {
    if (document.hidden || isAsking) return;
    isAsking = true;
    isOwed = false;
    askedAt = Date.now();
    clearTimeout(behind);
    /** @type {Record<string, string>} */
    const headers = {};
    if (!stream && parent.length <= MOST_FRAMES) headers["Beermat-Wants-Stream"] = "1";
    if (isTimed && askedAt - answeredAt > JUST_ANSWERED_MS) headers["Beermat-Timed-Poll"] = "1";
    const answer = await ask(headers).finally(() => {
      isAsking = false;
      answeredAt = Date.now();
    });
    const address = answer?.get("Beermat-Stream");
    if (!answer) close();
    if (address && !document.hidden) open(address);
    if (answer?.has("Beermat-Behind")) behind = setTimeout(askNow, BEHIND_MS);
    if (isOwed) askNow();
  }

  setInterval(() => {
    if (Date.now() - heardAt > SILENT_AFTER_MS) close();
    if (!isUp || Date.now() - askedAt > EVEN_SO_MS) askNow(true);
  }, everyMs);
  for (const name of ["online", "offline", "visibilitychange"]) {
    addEventListener(
      name,
      () => {
        close();
        askAgain();
      },
      true,
    );
  }
  askNow();
}
