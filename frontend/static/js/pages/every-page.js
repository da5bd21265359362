/** What every page does. */

const ENTRANCES = 'a[href^="/account/login/"], a[href^="/account/signup/"]';

/**
 * Have a link to signing in or up lead back to this page, whose address a script may have changed.
 * @param {Event} event
 */
function leadBack({ target }) {
  const link = target instanceof Element && target.closest(ENTRANCES);
  if (!(link instanceof HTMLAnchorElement)) return;
  const query = new URLSearchParams({ next: location.pathname + location.search });
  link.setAttribute("href", `${link.pathname}?${query}`);
}

// The account's forms are only a way through: their links already lead to the page before them.
if (!/^\/account\/./.test(location.pathname)) document.addEventListener("click", leadBack);
