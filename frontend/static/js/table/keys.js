/** What a key press means, on any keyboard layout. */

const OTHER_SCRIPT = /^(?:(?!\p{Script=Latin})[\p{L}\p{M}])+$/u;

/**
 * The key in lower case: `d`, `3`, `?`, `arrowleft`. A Latin letter is what it says, wherever
 * the layout puts it. A letter of another script stands for the Latin one that shares its key,
 * and the top row gives digits even where they take Shift.
 * @param {Pick<KeyboardEvent, "key" | "code">} event
 */
export function keyOf({ key = "", code }) {
  if (/^Digit\d$/.test(code) && !/^[\d?]$/.test(key)) return code.slice(-1);
  if (/^Key[A-Z]$/.test(code) && OTHER_SCRIPT.test(key)) return code.slice(-1).toLowerCase();
  return key === "؟" ? "?" : key.toLowerCase();
}

/**
 * Whether a key press belongs to something else: a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function isForOthers(event) {
  const inField = event.target instanceof Element && event.target.closest("input,select,textarea");
  return Boolean(inField || event.altKey || document.querySelector("dialog[open]"));
}
