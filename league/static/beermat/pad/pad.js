/** The pad's state, and all that a tap can do to it. The views only draw it. */

import { allHands, enqueue, localGame, mayCorrect, now, progress, same, scored } from "./match.js";

/** @import { Store } from "./store.js" */
/** @import { Sync } from "./sync.js" */
/** @import { Hand } from "../scoring/sheet.js" */
/** @import { Address, Change, Draft, GamePad, Kept, Turn } from "./types.js" */
/** @typedef {{kind: "correct" | "insert" | "mend", number: number, was?: Hand, draft?: Draft}} Edit */

const DOUBLE_TAP_MS = 350;

export class Pad {
  /**
   * @param {Store} store
   * @param {Sync} sync
   * @param {GamePad} gamePad
   * @param {(onlyIfChanged?: boolean) => void} redraw
   */
  constructor(store, sync, gamePad, redraw) {
    this.store = store;
    this.sync = sync;
    this.gamePad = gamePad;
    this.redraw = redraw;
    /** @type {Edit | null} An earlier hand that is being entered again. */
    this.edit = null;
    /** @type {Hand | undefined} What stood at its number when that began. */
    this.edited = undefined;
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

  /** Read what the server or another tab has said, and close whatever it has overtaken. */
  catchUp() {
    const { trouble, card } = this.store.read();
    if (this.panel === "dispute" ? card.status !== "provisional" : this.isLocked) this.panel = "";
    if (!this.edit) return;
    const hasMoved = !this.at || !same(this.game.hands[this.number - 1], this.edited);
    const isBarred = this.edit.kind === "correct" ? !mayCorrect(this.kept, this.number) : trouble;
    if (this.edit.kind === "mend" ? !trouble : isBarred || this.isLocked || hasMoved) {
      this.edit = null;
      this.message = "The sheet changed meanwhile, so that correction was not made. Look again.";
    }
  }

  /** @returns {Address | null} Null until one of several tables has been chosen. */
  get at() {
    const { trouble, queue, at, card } = this.kept;
    if (trouble) return { table: queue[0].table, game: queue[0].game };
    if (!at) return card.tables.length > 1 ? null : this.latestAt(1);
    // A correction may have reopened an earlier game, or made this one needless.
    const { games } = progress(this.kept).tables[at.table - 1];
    return { table: at.table, game: Math.max(1, Math.min(at.game, games)) };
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
    const hand = `${table}-${number}-${this.number}-`;
    const key = hand + JSON.stringify(this.edit ? null : (open_hand?.bids ?? null));
    const stored = this.edit ? this.edit.draft : this.kept.draft;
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
    const time = now(this.kept);
    const started = started_at ? Date.parse(started_at) : time;
    const ends = fixed ? Date.parse(fixed) : started + rules.clock_minutes * 60_000;
    return Math.max(0, Math.ceil((ends - time) / 1000));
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
        const { ending } = scored(card, this.game, [...before, this.withExtras(hand)]).state;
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
    // A correction has taps of its own, so the hand in play keeps its taps and penalties.
    if (this.edit) this.show({ edit: { ...this.edit, draft }, message });
    else this.change((kept) => Object.assign(kept, { draft }));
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
    if (edit?.kind !== "mend") return this.enter({ kind: edit?.kind ?? "hand", number, hand });
    this.conclude((kept) => {
      kept.queue[0].hand = hand;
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
    this.enter({ kind: "void", number: allHands(this.game).length });
  }

  /** One tap can be a whole hand, so a finger that bounces must not make two. */
  rest() {
    this.isResting = true;
    setTimeout(() => {
      this.isResting = false;
      this.redraw(true);
    }, DOUBLE_TAP_MS);
  }

  /** @param {Change} change */
  enter(change) {
    const at = /** @type {Address} */ (this.at);
    const { draft } = this;
    const record = (/** @type {Kept} */ kept) => {
      enqueue(kept, at, change);
      kept.at = at;
      if (change.kind === "open") kept.draft = { ...draft, taps: [] };
      if (change.kind === "hand") kept.draft = null;
    };
    this.conclude(record, change.kind !== "open");
  }

  /** @param {(kept: Kept) => void} change */
  conclude(change, thenRest = true) {
    Object.assign(this, { edit: null, panel: "", typed: {}, expanded: 0, message: "" });
    if (thenRest) this.rest();
    this.change(change);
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

  /** @param {Edit} edit */
  startEdit(edit) {
    this.edited = this.game.hands[edit.number - 1];
    this.show({ edit, panel: "", expanded: 0 });
  }

  /** @param {Partial<Pick<Pad, "edit" | "panel" | "expanded" | "message">>} shown */
  show(shown) {
    Object.assign(this, { message: "" }, shown);
    this.redraw();
  }
}
