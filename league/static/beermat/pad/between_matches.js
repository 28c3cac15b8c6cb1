/** A private link's page that has no pad still sends what waits, and says so. */

import { byId, fill, h } from "../dom.js";
import { Leftovers } from "./leftovers.js";
import { onEveryChance } from "./sync.js";

const region = byId("status");
const leftovers = new Leftovers(region.dataset.token ?? null, draw);

function draw() {
  const links = leftovers.links();
  const said = leftovers.syncs.length > 0 && h("p.sending", {}, "✓ All sent.");
  fill(region, links.length ? h("p.sending.waits", {}, links) : said, true);
}

draw();
onEveryChance(() => leftovers.send());
