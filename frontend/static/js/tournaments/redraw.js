/** Keeping a live page still under the reader's hands. */

/**
 * Give an element new content, unless it has the same already. The keyboard stays where it was.
 * @param {Element} element
 * @param {(Node | string | false | null | undefined)[]} content
 */
export function redraw(element, ...content) {
  const fresh = /** @type {Element} */ (element.cloneNode());
  fresh.append(...content.flatMap((node) => node || []));
  if (fresh.isEqualNode(element)) return;
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...fresh.childNodes);
  const controls = /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll("a, button"));
  if (focused) [...controls].find((control) => control.isEqualNode(focused))?.focus();
}
