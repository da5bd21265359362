/** Between the table and the session: turns gestures into moves, and moves into words. */

/** @import { Card, Move } from "../rules/cards.js" */
/** @import { Table } from "../table/table.js" */
/** @import { AnySession } from "./mount.js" */
import { DRAW, partsOf, UNDO } from "../rules/cards.js";
import { RuleBroken } from "../rules/refusals.js";
import { bestMove, isStuck } from "../rules/shortcuts.js";
import { movesOf } from "../rules/variant.js";
import { describeMove, describeUncovered } from "../table/words.js";
import { announce, hush, say } from "./messages.js";

/** Not "You won", which would be false for second place in a race. */
const WON = "All 52 cards are home.";

export class Dealer {
  /** @type {Card[]} The order in which the cards of the change under way should fly. */
  #sequence = [];

  /** @param {AnySession} session @param {Table} table */
  constructor(session, table, whenStuck = "No move is left. Undo, restart or give up.") {
    this.whenStuck = whenStuck;
    this.session = session;
    this.table = table;
    session.addEventListener("change", () => {
      hush();
      table.show(session.game.position, this.#sequence.splice(0));
    });
  }

  /** @param {Card} card */
  movesOf(card) {
    const { game, over } = this.session;
    return over ? [] : movesOf(game.variant, game.position, card);
  }

  /** @param {Move} move */
  play(move) {
    const { game } = this.session;
    const before = game.variant.piles(game.position);
    const words = move === UNDO ? "took back a move" : describeMove(move, game.variant);
    try {
      this.session.play([move]);
    } catch (error) {
      if (!(error instanceof RuleBroken)) throw error;
      return say(`${error.message}.`);
    }
    const { position, won } = this.session.game;
    announce(won ? WON : `${words}. ${describeUncovered(before, game.variant.piles(position))}`);
    this.sayIfStuck();
  }

  sayIfStuck() {
    const { game, over } = this.session;
    if (!over && isStuck(game.variant, game.position)) say(this.whenStuck);
  }

  /** @param {Card} card */
  playBest(card) {
    const { game } = this.session;
    const move = bestMove(game.variant, game.position, card);
    if (move) return this.play(move);
    for (const sprite of this.table.spritesOf([card])) sprite.shake();
    say(`${card} has nowhere to go.`);
  }

  redo() {
    const move = this.session.game.undone.at(-1);
    if (move) this.play(move);
  }

  /** The game is won at once; only the cards take their time. */
  autoFinish() {
    const moves = this.session.game.finish;
    if (!moves) return;
    this.#sequence = moves.filter((move) => move !== DRAW).map((move) => partsOf(move).card);
    this.session.play(moves);
    if (this.session.game.won) announce(WON);
  }
}
