/** A pile on the screen: its outline, its label and its note. The table adds the cards. */

/** @import { Pile } from "../rules/piles.js" */
/** @import { PlacedPile } from "./layout.js" */
import { el } from "../dom.js";
import { describePile, signsOf } from "./words.js";

/** @param {Pile} pile */
export function createPileElement({ name, kind, move }) {
  const outline = el("div", { class: "pile-outline", "aria-hidden": "true" });
  const classes = `pile pile-${kind}${move ? " is-pressable" : ""}`;
  return el("div", { class: classes, "data-pile": name, role: "img" }, outline);
}

/** @param {HTMLElement} element @param {PlacedPile} pile */
export function updatePileElement(element, pile) {
  const { x, y, width, height } = pile.box;
  element.style.inset = `${y}px auto auto ${x}px`;
  element.style.width = `${width}px`;
  element.style.height = `${height}px`;
  element.ariaLabel = describePile(pile);
  element.classList.toggle("can-refill", Boolean(pile.refills));
  if (pile.note) element.dataset.note = pile.cards.length ? pile.note : "";
  if (pile.base) element.children[0].setAttribute("data-sign", signsOf(pile.base).join("\n"));
}
