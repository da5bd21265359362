/** Moves that spare the player's hand. They use nothing but the rules, so they are not help. */

/** @import { Card, Move } from "./cards.js" */
/** @import { Pile } from "./piles.js" */
/** @import { Position } from "./position.js" */
/** @import { Variant } from "./variant.js" */
import { DRAW, FOUNDATION, moveOf, SUITS, UNKNOWN } from "./cards.js";
import { destination, isColumn } from "./piles.js";
import { isWon, nextHome } from "./position.js";
import { legalMoves, movesOf, play, refusal } from "./variant.js";

/**
 * Where a tap sends a card: home, else onto a card (its own suit first), else into a gap,
 * else anywhere. Among equals it takes the next pile to the right, so more taps visit them all.
 * @param {Variant} variant @param {Position} position @param {Card} card
 * @returns {Move | undefined}
 */
export function bestMove(variant, position, card) {
  const moves = movesOf(variant, position, card);
  const home = moveOf(card, FOUNDATION);
  if (moves.includes(home)) return home;
  const piles = variant.piles(position);
  const from = piles.findIndex(({ cards }) => cards.includes(card));
  const options = moves.flatMap((move) => {
    const pile = destination(piles, move);
    if (!pile || isSwapOfGaps(card, piles[from], pile)) return [];
    const steps = (piles.indexOf(pile) - from + piles.length) % piles.length;
    return [{ move, misfit: misfit(card, pile), steps }];
  });
  return options.sort((a, b) => a.misfit - b.misfit || a.steps - b.steps)[0]?.move;
}

/** @param {Card} card @param {Pile} from @param {Pile} to */
const isSwapOfGaps = (card, from, to) =>
  from.kind === to.kind && from.cards[0] === card && !to.cards.length;

/** @param {Card} card @param {Pile} pile */
function misfit(card, pile) {
  const onto = pile.cards.at(-1);
  if (onto) return onto[1] === card[1] ? 0 : 1;
  return isColumn(pile) ? 2 : 3;
}

/**
 * The moves that win by only drawing and sending cards home, or null if that does not win.
 * Null too while a column hides a card, since an offer to finish would give that card away,
 * and while any card is unknown.
 * @param {Variant} variant @param {Position} position
 */
export function finishingMoves(variant, position) {
  if (position.faceDown.some(Boolean) || holdsUnknown(variant, position)) return null;
  /** @type {Move[]} */
  const moves = [];
  let idleDraws = 0;
  while (!isWon(position)) {
    const move = homewardMove(variant, position) ?? DRAW;
    idleDraws = move === DRAW ? idleDraws + 1 : 0;
    // The rest of this pass and one whole pass more show every card that drawing can reach.
    const hopeless = idleDraws > 2 * (position.stock.length + position.waste.length + 1);
    if (hopeless || refusal(variant, position, move)) return null;
    position = play(variant, position, move);
    moves.push(move);
  }
  return moves.length ? moves : null;
}

/**
 * Whether an unwon position is known to have no legal move.
 * @param {Variant} variant @param {Position} position
 */
export function isStuck(variant, position) {
  const canDraw = !refusal(variant, position, DRAW); // the usual answer, and the cheapest
  if (canDraw || position.columns.some((cards) => cards.at(-1) === UNKNOWN)) return false;
  return !isWon(position) && !legalMoves(variant, position).length;
}

/** @param {Variant} variant @param {Position} position */
const holdsUnknown = (variant, position) =>
  variant.piles(position).some(({ cards }) => cards.includes(UNKNOWN));

/**
 * A move to a foundation, the lowest one first so that they rise evenly.
 * @param {Variant} variant @param {Position} position
 */
function homewardMove(variant, position) {
  const tops = variant.piles(position).map(({ cards }) => cards.at(-1));
  return [...SUITS]
    .map((_, suit) => suit)
    .sort((a, b) => position.foundations[a].length - position.foundations[b].length)
    .map((suit) => nextHome(position, suit))
    .filter((card) => tops.includes(card))
    .map((card) => moveOf(card, FOUNDATION))
    .find((move) => !refusal(variant, position, move));
}
