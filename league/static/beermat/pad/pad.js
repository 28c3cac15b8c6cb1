/** The pad's state, and all that a tap can do to it. The views only draw it. */

import { allHands, enqueue, localGame, progress, scored } from "./match.js";

/** @import { Store } from "./store.js" */
/** @import { Sync } from "./sync.js" */
/** @import { Hand } from "../scoring/sheet.js" */
/** @import { Address, Change, Draft, GamePad, Kept, Turn } from "./types.js" */
/** @typedef {{kind: "correct" | "insert" | "mend", number: number, was?: Hand}} Edit */

const DOUBLE_TAP_MS = 350;

export class Pad {
  /**
   * @param {Store} store
   * @param {Sync} sync
   * @param {GamePad} gamePad
   * @param {() => void} redraw
   */
  constructor(store, sync, gamePad, redraw) {
    this.store = store;
    this.sync = sync;
    this.gamePad = gamePad;
    this.redraw = redraw;
    /** @type {Edit | null} An earlier hand that is being entered again. */
    this.edit = null;
    /** The small form that is open, and what has been typed in it. */
    this.panel = "";
    /** @type {Record<string, string>} */
    this.typed = {};
    this.expanded = 0;
    this.message = "";
    this.isResting = false;
  }

  get kept() {
    return this.store.last;
  }

  /** @returns {Address | null} Null until one of several tables has been chosen. */
  get at() {
    const { trouble, queue, at, card } = this.kept;
    if (trouble) return { table: queue[0].table, game: queue[0].game };
    return at ?? (card.tables.length > 1 ? null : this.latestAt(1));
  }

  /** @param {number} table */
  latestAt(table) {
    const last = Math.max(1, progress(this.kept).tables[table - 1].games);
    const hasBegun = localGame(this.kept, { table, game: last }).head !== null;
    return { table, game: hasBegun ? last : Math.max(1, last - 1) };
  }

  get game() {
    return localGame(this.kept, /** @type {Address} */ (this.at));
  }

  get isLocked() {
    const { card, token } = this.kept;
    const isSettled = card.status === "confirmed" || card.status === "void";
    return isSettled && (token !== null || card.outcome !== "played");
  }

  /** The hand being entered. */
  get number() {
    return this.edit?.number ?? this.game.hands.length + 1;
  }

  /** @returns {Draft} Taps toward a hand that another phone has since entered are dropped. */
  get draft() {
    const { table, number, open_hand } = this.game;
    const hand = `${table}-${number}-${this.edit?.kind}-${this.number}-`;
    const key = hand + Boolean(!this.edit && open_hand);
    const stored = this.kept.draft;
    if (stored?.key === key) return stored;
    const was = this.edit?.was;
    const extras = stored?.key.startsWith(hand)
      ? stored.extras
      : { penalties: was?.penalties, time_called: was?.time_called };
    return { key, taps: [], open: (was && this.gamePad.opening?.(was)) ?? null, extras };
  }

  /** @returns {number | null} */
  get secondsLeft() {
    const { rules, started_at } = this.game;
    const fixed = this.kept.card.clock_ends_at;
    if (!fixed && !rules.clock_minutes) return null;
    const now = Date.now() + this.sync.skewMs;
    const started = started_at ? Date.parse(started_at) : now;
    const ends = fixed ? Date.parse(fixed) : started + rules.clock_minutes * 60_000;
    return Math.max(0, Math.ceil((ends - now) / 1000));
  }

  get isTimeCalled() {
    return this.draft.extras.time_called ?? (!this.edit && this.secondsLeft === 0);
  }

  /** @returns {Turn} */
  get turn() {
    const { game, draft, number } = this;
    const { card } = this.kept;
    const before = game.hands.slice(0, number - 1);
    return {
      names: card.sides,
      players: card.tables[game.table - 1].players,
      rules: game.rules,
      state: scored(card, game, before).state,
      previous: this.edit?.was ?? before.at(-1),
      firstToPlay: game.first_dealer + number,
      open: this.edit ? draft.open : game.open_hand,
      taps: draft.taps,
      flag: draft.flag,
      ends: (hand) => {
        const { ending } = scored(card, game, [...before, this.withExtras(hand)]).state;
        return ending !== null && ending.code !== "time";
      },
      setTaps: (taps) => this.setDraft({ taps }),
      setFlag: (flag) => this.setDraft({ flag, taps: [] }),
      begin: (hand) => this.begin(hand),
      reopen: () => (this.edit ? this.setDraft({ open: null, taps: [] }) : this.undo()),
      finish: (hand) => this.finish(this.withExtras(hand)),
    };
  }

  /** @param {Hand} hand */
  withExtras(hand) {
    const { penalties } = this.draft.extras;
    return {
      ...hand,
      ...(penalties?.length ? { penalties } : {}),
      ...(this.isTimeCalled ? { time_called: true } : {}),
    };
  }

  /** @param {Partial<Draft>} change */
  setDraft(change, message = "") {
    const draft = { ...this.draft, ...change };
    this.message = message;
    this.change((kept) => Object.assign(kept, { draft }));
  }

  /** @param {Hand} hand */
  begin(hand) {
    if (!this.accepts(hand)) return;
    if (this.edit) this.setDraft({ open: hand, taps: [] });
    else this.enter({ kind: "open", number: this.number, hand });
  }

  /** @param {Hand} hand */
  finish(hand) {
    if (!this.accepts(hand)) return;
    const { edit, number } = this;
    this.rest();
    if (edit?.kind !== "mend") return this.enter({ kind: edit?.kind ?? "hand", number, hand });
    this.conclude((kept) => {
      const [entry] = kept.queue;
      Object.assign(entry, { hand, kind: entry.kind === "open" ? "hand" : entry.kind });
      kept.trouble = null;
    });
  }

  /** @param {Hand} hand */
  accepts(hand) {
    const hands = [...this.game.hands.slice(0, this.number - 1), hand];
    const { problems } = scored(this.kept.card, this.game, hands);
    if (problems.length)
      this.setDraft({ taps: [] }, problems.map((each) => each.message).join(" "));
    return !problems.length;
  }

  undo() {
    this.rest();
    this.enter({ kind: "void", number: allHands(this.game).length });
  }

  /** One tap can be a whole hand, so a finger that bounces must not make two. */
  rest() {
    this.isResting = true;
    setTimeout(() => {
      this.isResting = false;
      this.redraw();
    }, DOUBLE_TAP_MS);
  }

  /** @param {Change} change */
  enter(change) {
    const at = /** @type {Address} */ (this.at);
    const draft = change.kind === "open" ? { ...this.draft, taps: [] } : null;
    this.conclude((kept) => {
      enqueue(kept, at, change);
      kept.at = at;
    }, draft);
  }

  /**
   * @param {(kept: Kept) => void} change
   * @param {Draft | null} [draft]
   */
  conclude(change, draft = null) {
    Object.assign(this, { edit: null, panel: "", typed: {}, expanded: 0, message: "" });
    this.change((kept) => {
      change(kept);
      kept.draft = draft;
    });
    this.sync.send();
  }

  /** @param {(kept: Kept) => void} change */
  change(change) {
    this.store.update(change);
    this.redraw();
  }

  /** @param {Address | null} at */
  go(at) {
    this.conclude((kept) => Object.assign(kept, { at }));
  }

  /** @param {Partial<Pick<Pad, "edit" | "panel" | "expanded" | "message">>} shown */
  show(shown) {
    Object.assign(this, { message: "" }, shown);
    this.redraw();
  }
}
