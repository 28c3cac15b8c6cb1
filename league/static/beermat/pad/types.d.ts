import type { Hand, State } from "../scoring/sheet.js";

export type Kind =
  "open" | "hand" | "correct" | "insert" | "void" | "report" | "unreport" | "dealer";
export type Report = { totals?: number[]; winners?: number[] };
export type Reply = { status: number; body: any };
export type Address = { table: number; game: number };

export interface Change {
  kind: Kind;
  number?: number;
  hand?: Hand;
  result?: Report;
  seat?: number;
  /** What stood at `number` when this was entered. It stays on the phone. */
  was?: Hand | null;
}

export interface Entry extends Change, Address {
  id: string;
  after: string | null;
  /** When it was entered, for the game clock alone. It stays on the phone. */
  at: number;
  /** Another phone has since changed an earlier hand, so `number` may be out. It stays too. */
  unsure?: boolean;
  /** It replaces a hand that this phone undid, so it was dealt before any now at its number. */
  redone?: boolean;
}

export interface Game {
  table: number;
  number: number;
  version: number;
  head: string | null;
  known: string[];
  started_at: string | null;
  rules: Record<string, any>;
  opening_pool: number;
  first_dealer: number;
  hands: Hand[];
  open_hand: Hand | null;
  report: Report | null;
  winners: number[];
  workings: { side: number | null; text: string; points: number }[][];
}

export interface Card {
  id: number;
  uid: string;
  version: number;
  game: string;
  pad: string;
  unit: string;
  dealers: number;
  penalty_kinds: string[];
  rules: Record<string, any>;
  opening_pool: number;
  card: { tables: number; games: number; best_of: boolean; through: number };
  clock_ends_at: string | null;
  status: string;
  outcome: string;
  is_set_aside: boolean;
  result: number | null;
  reported_by: number | null;
  confirm_hours: number;
  sides: string[];
  places: (number | null)[];
  games_won: number[];
  tables: { number: number; players: string[][]; conceded_by: number | null }[];
  games: Game[];
}

export interface Setup {
  urls: { card: string; entries: string; verdict: string };
  page: string;
  token: string | null;
  csrf: string | null;
  side: number | null;
  friendly: boolean;
  winner_only: boolean;
  next: string | null;
  card: Card;
}

/** All that a phone keeps of one match. Later releases must go on reading this shape. */
export interface Kept extends Setup {
  queue: Entry[];
  /** Why the first of the queue is not being sent. */
  trouble: { id: string; refusal?: string } | null;
  held: number;
  /** How far the server's clock is ahead of this phone's, in milliseconds. */
  skew?: number;
  at: Address | null;
  draft: Draft | null;
  touched: number;
}

/** The taps so far toward one hand. */
export interface Draft {
  key: string;
  taps: any[];
  flag?: boolean;
  open: Hand | null;
  extras: Pick<Hand, "penalties" | "time_called">;
}

/** What a game's own buttons are given. */
export interface Turn {
  names: string[];
  players: string[][];
  rules: Record<string, any>;
  state: State;
  previous: Hand | undefined;
  firstToPlay: number;
  open: Hand | null;
  taps: any[];
  flag: boolean | undefined;
  /** Whether this much of a hand wins the game there and then, which the clock never does. */
  ends(hand: Hand): boolean;
  setTaps(taps: any[]): void;
  setFlag(flag: boolean): void;
  begin(hand: Hand): void;
  reopen(): void;
  finish(hand: Hand): void;
}

export interface GamePad {
  buttons(turn: Turn): HTMLElement;
  /** What the scoreboard shows under a side's total. */
  beside?(
    turn: { state: State; rules: Record<string, any>; open: Hand | null },
    side: number,
  ): string;
  /** The part of a hand that is known before the play. */
  opening?(hand: Hand): Hand | null;
}
