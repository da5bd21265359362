/** One player's sealed game: the server's log, and on top of it the tokens still on their way. */

/** @import { Move } from "../rules/cards.js" */
/** @import { Ports } from "../saving/ports.js" */
/** @import { Attempt } from "../saving/record.js" */
import { ApiError } from "../api-error.js";
import { MAX_MOVES } from "../rules/game.js";
import { RuleBroken } from "../rules/refusals.js";
import { VARIANTS } from "../rules/variants.js";
import { positionOf, SealedGame } from "./game.js";
import { Line } from "./line.js";

/** How often the clock is read, which is also how often the server is asked once time is up. */
const TICK_MS = 1000;
/** Keeps a request within the 64 KB that may outlive a page. */
const MOST_AT_ONCE = 2000;

/** @typedef {{attempt: Attempt, log: Move[], game: SealedGame, finished: boolean}} Copy */

/**
 * What the server holds of a game. Throws `ApiError`.
 * @param {string} id @param {(method: string, path: string) => Promise<any>} call
 * @returns {Promise<Copy>}
 */
export async function fetchCopy(id, call) {
  const { moves, finished } = await call("GET", `attempts/${id}/moves/`);
  // Second, so that its opening names every card that those moves have shown.
  const attempt = await call("GET", `attempts/${id}/`);
  const opening = new SealedGame(VARIANTS[attempt.variant], positionOf(attempt.position));
  return { attempt, log: moves, game: opening.afterAll(moves), finished };
}

/**
 * It has the events of `saving/session.js`, and one more:
 * - `card`: nothing has moved, but a card that was turned up has been named.
 */
export class SealedSession extends EventTarget {
  /** @type {Copy} */
  #stored;
  /** @type {Move[]} Played here, and not yet acknowledged. */
  #pending = [];
  /** @type {"read" | "ask" | null} Whether to read the whole game, or to ask if it has moved on. */
  #doubt = null;
  #resigning = false;
  #timeIsUp = false;
  #time;
  #line;
  #clockFrom;

  /**
   * @param {{copy: Copy, path: string, clockFrom?: number | undefined}} options
   * @param {Pick<Ports, "call" | "time">} ports
   */
  constructor({ copy, path, clockFrom }, ports) {
    super();
    this.path = path;
    this.game = copy.game;
    this.#stored = copy;
    this.#time = ports.time;
    this.#clockFrom = clockFrom;
    this.#line = new Line(
      ports,
      () => this.#errand(),
      () => this.#emit("upload"),
    );
    this.#tick();
  }

  get attempt() {
    return this.#stored.attempt;
  }

  /** The tokens that the server has acknowledged. */
  get log() {
    return this.#stored.log;
  }

  /** The cards that those tokens have shown, in order. */
  get seen() {
    return this.#stored.game.seen;
  }

  /** @returns {{result: Attempt | null, untimed: null}} */
  get record() {
    return { result: this.#stored.finished ? this.attempt : null, untimed: null };
  }

  /** @returns {"won" | "timed-out" | "given-up" | null} */
  get ending() {
    if (this.game.won) return "won";
    if (this.#stored.finished) {
      return Date.parse(this.attempt.finished_at ?? "") < this.#endsAt ? "given-up" : "timed-out";
    }
    return this.#resigning ? "given-up" : this.#timeIsUp ? "timed-out" : null;
  }

  get over() {
    return this.ending !== null;
  }

  /** The game's time in milliseconds, which is the server's figure once there is one. */
  get elapsed() {
    const start = Date.parse(this.attempt.started_at);
    const seconds = this.record.result?.seconds;
    const ms = typeof seconds === "number" ? seconds * 1000 : this.#endsAt - this.left - start;
    return Math.round(Math.max(ms, 0) + Math.max(start - (this.#clockFrom ?? start), 0));
  }

  /** Milliseconds until the game ends as it stands. */
  get left() {
    const most = this.#endsAt - Date.parse(this.attempt.started_at);
    return Math.min(Math.max(this.#endsAt - this.#time.server(), 0), most);
  }

  /** Why the server is not being reached, if it is not. */
  get trouble() {
    return this.#line.trouble;
  }

  /** Whether a card has been turned up that only the server can name. */
  get blind() {
    return this.#stored.game.upToNewCard(this.#pending).blind;
  }

  /**
   * Play tokens. While it is `blind`, only those that no card can make illegal, such as a draw.
   * Throws `RuleBroken`, and then plays none.
   * @param {Move[]} moves
   */
  play(moves) {
    if (this.over) throw new RuleBroken("this game is over");
    if (this.log.length + this.#pending.length + moves.length > MAX_MOVES) {
      throw new RuleBroken("this game is as long as a game can be: give up to end it");
    }
    this.game = this.game.afterAll(moves);
    this.#pending.push(...moves);
    this.#emit("change");
    this.#line.nudge();
  }

  /** Resign, once the moves made so far have arrived. */
  giveUp() {
    if (this.over) return;
    this.#resigning = true;
    this.#emit("change");
    this.#line.hurry();
  }

  /** Send what is waiting, and ask what has happened elsewhere. */
  sync() {
    this.#doubt ??= "ask";
    this.#line.hurry();
  }

  /** The page is going, and cannot wait its turn. A repeat does no harm. */
  flush() {
    if (this.#pending.length) this.#post(this.#batch().moves).catch(() => {});
  }

  get #endsAt() {
    return Date.parse(this.attempt.ends_at);
  }

  #tick() {
    if (this.#stored.finished) return;
    const [wasOver, left] = [this.over, this.left];
    this.#timeIsUp = left === 0;
    if (this.over !== wasOver) this.#emit("change");
    if (this.#timeIsUp) this.#doubt ??= "ask";
    this.#line.nudge();
    this.#time.after(Math.min(left || TICK_MS, TICK_MS), () => this.#tick());
  }

  #errand() {
    if (this.#stored.finished) return null;
    if (this.#doubt === "read") return () => this.#read();
    if (this.#pending.length || this.#doubt) return () => this.#send();
    return this.#resigning ? () => this.#resign() : null;
  }

  #batch() {
    return this.#stored.game.upToNewCard(this.#pending.slice(0, MOST_AT_ONCE));
  }

  /** @param {Move[]} moves */
  #post(moves) {
    const body = { from: this.log.length, moves };
    return this.#line.call("POST", `attempts/${this.attempt.id}/moves/`, body);
  }

  async #send() {
    const { moves, game, blind } = this.#batch();
    const log = [...this.log, ...moves];
    // A conflict: the game has been played on, or has ended.
    const state = await this.#post(moves).catch((error) => {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
    });
    this.#doubt = state?.count === log.length && !state.finished ? null : "read";
    if (this.#doubt) return;
    const known = game.knowing(positionOf(state.position, state.score));
    this.#stored = { ...this.#stored, log, game: known };
    this.#pending.splice(0, moves.length);
    this.game = known.afterAll(this.#pending);
    if (blind) this.#emit("card");
  }

  async #resign() {
    await this.#line.call("POST", `attempts/${this.attempt.id}/resign/`, {});
    this.#doubt = "read";
  }

  /** Take the server's game. Tokens made here stay only if they follow on from it. */
  async #read() {
    const copy = await fetchCopy(this.attempt.id, (...request) => this.#line.call(...request));
    const [mine, ending] = [[...this.log, ...this.#pending], this.ending];
    const agrees = copy.log.every((move, index) => move === mine[index]);
    this.#stored = copy;
    this.#doubt = null;
    this.#pending = agrees && !copy.finished ? mine.slice(copy.log.length) : [];
    this.game = copy.game.afterAll(this.#pending);
    const sameMoves = agrees && copy.log.length + this.#pending.length === mine.length;
    this.#emit(sameMoves && this.ending === ending ? "card" : "change");
    if (!agrees || (!ending && this.ending === "given-up")) this.#emit("elsewhere");
    if (copy.finished) this.#emit("result");
  }

  /** @param {string} type */
  #emit(type) {
    this.dispatchEvent(new Event(type));
  }
}
