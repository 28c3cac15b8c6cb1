/** What a game's own buttons are told, and may do. */

import { playersAt, scored } from "./match.js";

/**
 * @param {import("./pad.js").Pad} pad
 * @returns {import("./types.js").Turn}
 */
export function turnOf(pad) {
  const { game, draft, number } = pad;
  const { card } = pad.kept;
  const before = game.hands.slice(0, number - 1);
  return {
    names: card.sides,
    players: playersAt(pad.kept, game.table),
    rules: game.rules,
    state: scored(card, game, before).state,
    previous: pad.edit?.was ?? before[before.length - 1],
    firstToPlay: game.first_dealer + number,
    open: pad.edit ? draft.open : game.open_hand,
    taps: draft.taps,
    flag: draft.flag,
    ends: (hand) => {
      const { ending } = scored(card, pad.game, [...before, pad.whole(hand)]).state;
      return ending !== null && ending.code !== "time";
    },
    setTaps: (taps) => pad.setDraft({ taps }),
    setFlag: (flag) => pad.setDraft({ flag, taps: [] }),
    begin: (hand) => pad.begin(hand),
    reopen: () => (pad.edit ? pad.setDraft({ open: null, taps: [] }) : pad.reopen()),
    finish: (hand) => pad.finish(pad.whole(hand)),
  };
}
