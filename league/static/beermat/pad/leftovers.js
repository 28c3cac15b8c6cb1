/** Hands left waiting from other matches go from any page that a private link opens. */

import { h } from "../dom.js";
import { waiting } from "./match.js";
import { Store } from "./store.js";
import { Sync } from "./sync.js";

export class Leftovers {
  /**
   * @param {string | null} token This page's link, in case theirs has been replaced.
   * @param {() => void} onChange
   * @param {Store} [except]
   */
  constructor(token, onChange, except) {
    const stores = Store.withQueues().filter((store) => store.key !== except?.key);
    this.syncs = stores.map((store) => new Sync(store, onChange, token));
  }

  send() {
    for (const sync of this.syncs) sync.send();
  }

  links() {
    return this.syncs
      .map((sync) => sync.store.read())
      .filter(waiting)
      .map((kept) =>
        h(
          "a",
          { href: kept.page },
          `${waiting(kept)} waiting from ${kept.card.sides.join(" v ")}. `,
        ),
      );
  }
}
