/** Which card on the screen is which in the next position, when not every card has a name. */

/** @import { Card } from "../rules/cards.js" */
import { UNKNOWN } from "../rules/cards.js";

/**
 * Give each card of the new piles the sprite that stood for it before. A known card keeps its
 * own. An unknown one is told by its place; if it has left that, it came off the top of its pile.
 * @template {{card: Card}} S
 * @param {S[][]} before The sprites in each pile, from the bottom up.
 * @param {Card[][]} after The cards in the same piles.
 * @param {() => S} create Makes a sprite when none is left over.
 * @returns {S[][]}
 */
export function matchSprites(before, after, create) {
  const known = new Map(before.flat().map((sprite) => [sprite.card, sprite]));
  known.delete(UNKNOWN);
  const free = new Set(before.flatMap((pile) => pile.toReversed()));
  const claim = (/** @type {S | undefined} */ sprite) =>
    sprite && free.delete(sprite) ? sprite : undefined;

  return after
    .map((cards) => cards.map((card) => claim(known.get(card))))
    .map((sprites, pile) => sprites.map((sprite, i) => sprite ?? claim(before[pile]?.[i])))
    .map((sprites) => sprites.map((sprite) => sprite ?? claim([...free][0]) ?? create()));
}
