/** Where a reader is in a board or a list, kept so that Back, reload and a copied link find it. */

/**
 * @typedef {object} Place
 * @property {(name: string) => string} get Empty if it was never set.
 * @property {(values: Record<string, string>) => void} set An empty value removes its name.
 * @property {(values: Record<string, string>) => void} go The same, as a step that Back undoes.
 */

/**
 * A place in the query of the page's address.
 * @param {string} [prefix] Keeps it apart from any other on the page.
 * @returns {Place}
 */
export function placeInAddress(prefix = "") {
  /** @param {Record<string, string>} values */
  function address(values) {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(values)) {
      if (value) url.searchParams.set(prefix + name, value);
      else url.searchParams.delete(prefix + name);
    }
    return url;
  }
  return {
    get: (name) => new URLSearchParams(location.search).get(prefix + name) ?? "",
    set: (values) => history.replaceState(null, "", address(values)),
    go: (values) => history.pushState(null, "", address(values)),
  };
}

/**
 * A place that leaves the address alone, for a board beside a game.
 * @returns {Place}
 */
export function placeInMemory() {
  /** @type {Record<string, string>} */
  const kept = {};
  const set = (/** @type {Record<string, string>} */ values) => void Object.assign(kept, values);
  return { get: (name) => kept[name] ?? "", set, go: set };
}

/**
 * Bring the reader back to the link by which they left a list. The browser cannot, because the
 * rows arrive after the page has loaded.
 * @param {Element} list
 * @returns {() => void} To call once the rows are there.
 */
export function bookmarkLinks(list) {
  let { leftBy } = history.state ?? {};
  list.addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (link) history.replaceState({ leftBy: link.href }, "");
  });
  return () => {
    const link = [...list.querySelectorAll("a")].find(({ href }) => href === leftBy);
    leftBy = null;
    link?.focus({ preventScroll: true });
    link?.scrollIntoView({ block: "center" });
  };
}
