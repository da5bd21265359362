/** A position as a player sees it who has not yet been through the stock. */
export const masked = (position) => ({
  ...position,
  columns: position.columns.map((cards, i) =>
    cards.map((card, row) => (row < position.faceDown[i] ? "??" : card)),
  ),
  stock: position.stock.map(() => "??"),
});
