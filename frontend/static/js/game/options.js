/** The player's choices about the table's looks, kept in this browser. */

/** @import { Table } from "../table/table.js" */
import { pileKeyRows } from "../table/key-list.js";
import { read, write } from "./storage.js";

const DEFAULTS = {
  fourColour: false,
  leftHanded: false,
  score: true,
  moves: true,
  par: true,
  clock: true,
};

/**
 * Apply the stored options, and any that the page's checkboxes change. Fill in the keyboard
 * help that opens from them.
 * @param {Table} table
 */
export function mountOptions(table) {
  /** @type {Record<string, boolean>} */
  const options = { ...DEFAULTS, ...read("options") };

  function apply() {
    document.documentElement.toggleAttribute("data-four-colour", options.fourColour);
    document.documentElement.toggleAttribute("data-left-handed", options.leftHanded);
    table.leftHanded = options.leftHanded;
    for (const figure of document.querySelectorAll("[data-figure]")) {
      figure.toggleAttribute("hidden", !options[figure.getAttribute("data-figure") ?? ""]);
    }
  }

  for (const box of document.getElementById("options")?.querySelectorAll("input") ?? []) {
    box.checked = options[box.name];
    box.addEventListener("change", () => {
      options[box.name] = box.checked;
      write("options", options);
      apply();
    });
  }
  apply();
  document.getElementById("key-list")?.prepend(...pileKeyRows(table.placement.piles));
}
