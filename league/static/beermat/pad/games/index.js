import * as auction from "./auction.js";
import * as spades from "./spades.js";
import * as spoil_five from "./spoil_five.js";
import * as twenty_five from "./twenty_five.js";

/** @type {Record<string, import("../types.js").GamePad>} */
export const GAME_PADS = { auction, spades, spoil_five, twenty_five };
