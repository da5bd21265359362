/** From a game's layout to the size of the cards and the corner of each pile. */

/** @import { Layout } from "../rules/piles.js" */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */
/**
 * @typedef {object} Grid
 * @property {number} cardWidth
 * @property {number} margin Above the piles and below the longest column.
 * @property {Record<string, Point & {roomOnRight: boolean}>} corners By the name of the pile.
 */

export const ASPECT = 1.4;
const MAX_CARD_WIDTH = 168;
/** As a share of a card's width. */
const AISLE_WIDTH = 0.36;
const [FREE, AISLE] = [".", "|"];

/**
 * @param {Layout} layout @param {Size} room
 * @param {number} longest The cards shrink if a column of this many card widths would not fit.
 * @returns {Grid}
 */
export function fitGrid(layout, room, longest) {
  const isSideways = room.width > room.height * 1.7 && room.height < 480;
  const rows = layout[isSideways ? "sideways" : "upright"].map((row) => row.trim().split(/ +/));
  const aisles = rows[0].filter((word) => word === AISLE).length;
  const shape = { lanes: rows[0].length - aisles, aisles, rows: rows.length };
  const { cardWidth, gap, rowGap, margin } = (isSideways ? sideways : upright)(
    shape,
    room,
    longest,
  );
  const aisle = cardWidth * AISLE_WIDTH;
  const left = (room.width + gap - shape.lanes * (cardWidth + gap) - aisles * aisle) / 2;

  /** @type {Grid["corners"]} */
  const corners = {};
  for (const [row, words] of rows.entries()) {
    const y = Math.round(margin + row * (cardWidth * ASPECT + rowGap));
    let x = left;
    for (const [i, word] of words.entries()) {
      corners[word] = { x: Math.round(x), y, roomOnRight: words[i + 1] === FREE };
      x += word === AISLE ? aisle : cardWidth + gap;
    }
  }
  return { cardWidth, margin, corners };
}

/** @typedef {{lanes: number, aisles: number, rows: number}} Shape */

/**
 * The columns hang below the other piles.
 * @param {Shape} shape @param {Size} room @param {number} longest
 */
function upright({ lanes, aisles, rows }, { width, height }, longest) {
  const across = lanes * (width < 600 ? 1.07 : 1.157) + aisles * AISLE_WIDTH;
  const down = (rows - 1) * (ASPECT + 0.2) + Math.max(4.3, longest + 0.2);
  const cardWidth = Math.floor(Math.min(width / across, height / down, MAX_CARD_WIDTH));
  const spare = width - (lanes + aisles * AISLE_WIDTH) * cardWidth;
  const gap = Math.min(spare / (lanes + 1), cardWidth * 0.2);
  return { cardWidth, gap, rowGap: Math.max(gap, 16), margin: 8 };
}

/**
 * The columns get the whole height, between the other piles.
 * @param {Shape} shape @param {Size} room @param {number} longest
 */
function sideways({ lanes, aisles, rows }, { width, height }, longest) {
  const across = lanes * 1.098 + aisles * AISLE_WIDTH;
  const down = Math.max(4.6, longest + 0.15, rows * (ASPECT + 0.15));
  const cardWidth = Math.floor(Math.min(width / across, height / down));
  return { cardWidth, gap: cardWidth * 0.09, rowGap: cardWidth * 0.09, margin: 4 };
}
