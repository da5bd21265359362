/** Play by keyboard: a cursor walks the piles and their cards, picks up and puts down. */

/** @import { Card } from "../rules/cards.js" */
/** @import { Dealer, Table } from "./table.js" */
import { DRAW, FOUNDATION } from "../rules/cards.js";
import { isForOthers, keyOf } from "./keys.js";
import { moveOnto, runFrom } from "./piles.js";

export { isForOthers };

export class Keyboard {
  #pileName = "stock";
  /** How many cards lie on the one under the cursor. */
  #depth = 0;
  /** @type {Card | undefined} */
  #held;

  /** @param {Table} table @param {Dealer} dealer @param {(text: string) => void} announce */
  constructor(table, dealer, announce) {
    this.table = table;
    this.dealer = dealer;
    this.announce = announce;
    for (const [name, element] of Object.entries(table.pileElements)) {
      element.setAttribute("role", "button");
      element.addEventListener("focus", () => name !== this.#pileName && this.#visit(name));
      // Assistive technology clicks without a pointer.
      element.addEventListener("click", (event) => {
        if (event.detail > 0 || /** @type {PointerEvent} */ (event).pointerType) return;
        this.#visit(name);
        this.#pickUpOrPutDown();
      });
    }
    table.root.addEventListener("layout", () => this.#reset());
    document.addEventListener("keydown", (event) => this.#press(event));
    this.#draw();
  }

  get #pile() {
    const { piles } = this.table.layout;
    return piles.find(({ name }) => name === this.#pileName) ?? piles[0];
  }

  get #card() {
    return this.#pile.kind === "stock" ? undefined : this.#pile.cards.at(-1 - this.#depth);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (isForOthers(event) || event.ctrlKey || event.metaKey) return;
    const key = keyOf(event);
    const onTable = this.table.root.contains(document.activeElement);
    const adrift = document.activeElement === document.body && key.startsWith("arrow");
    const action = this.#anywhere(key) ?? (onTable || adrift ? this.#onTable(key) : undefined);
    if (!action) return;
    event.preventDefault();
    action();
    this.#draw();
    if (key !== "d") this.table.pileElements[this.#pileName].focus();
  }

  /** @param {string} key */
  #anywhere(key) {
    if (key === "d") return () => this.dealer.play(DRAW);
    if (key === "w" && this.table.pileElements.waste) return () => this.#visit("waste");
    if (key === "f") return () => this.#sendHome();
    if (!/^[1-7]$/.test(key)) return undefined;
    return () => {
      this.#visit(key);
      if (this.#held) this.#pickUpOrPutDown();
    };
  }

  /** @param {string} key */
  #onTable(key) {
    return {
      arrowleft: () => this.#step(-1),
      arrowright: () => this.#step(1),
      arrowup: () => this.#climb(1),
      arrowdown: () => this.#climb(-1),
      " ": () => this.#pickUpOrPutDown(),
      enter: () =>
        this.#card && !this.#held ? this.dealer.playBest(this.#card) : this.#pickUpOrPutDown(),
      escape: () => this.#putBack(),
    }[key];
  }

  /** @param {string} name */
  #visit(name) {
    this.#pileName = name;
    this.#depth = 0;
    this.#draw();
  }

  /**
   * Move along the piles in the order in which they are read.
   * @param {number} by
   */
  #step(by) {
    const piles = this.table.layout.piles.toSorted(
      (a, b) => a.box.y - b.box.y || a.box.x - b.box.x,
    );
    this.#visit(piles[(piles.indexOf(this.#pile) + by + piles.length) % piles.length].name);
  }

  /**
   * Move along a column's face-up cards, and past their end between the two rows of piles.
   * @param {number} by
   */
  #climb(by) {
    const { kind, cards, hidden, box } = this.#pile;
    const inColumn = kind === "column";
    const depth = this.#depth + by;
    if (inColumn && !this.#held && depth >= 0 && depth < cards.length - hidden) {
      this.#depth = depth;
      this.announce(`${this.#card}`);
    } else if (inColumn === by > 0) {
      const others = this.table.layout.piles.filter((p) => (p.kind === "column") !== inColumn);
      others.sort((a, b) => Math.abs(a.box.x - box.x) - Math.abs(b.box.x - box.x));
      this.#visit(others[0].name);
    }
  }

  #pickUpOrPutDown() {
    if (this.#held) {
      const move = !this.#pile.cards.includes(this.#held) && moveOnto(this.#held, this.#pile);
      if (move) this.dealer.play(move);
      else this.#putBack();
    } else if (this.#pile.kind === "stock") {
      this.dealer.play(DRAW);
    } else if (this.#card) {
      this.#held = this.#card;
      this.table.mark("is-held", this.table.elementsOf(runFrom(this.#pile, this.#held)));
      this.table.light(this.dealer.movesOf(this.#held));
      this.announce(`Picked up ${this.#held}. Choose where to put it.`);
    }
  }

  #sendHome() {
    const card = this.#held ?? this.#card;
    if (card) this.dealer.play(`${card}-${FOUNDATION}`);
  }

  #putBack() {
    if (this.#held) this.announce(`Put ${this.#held} back.`);
    this.#reset();
  }

  #reset() {
    if (this.#held) this.table.light([]);
    this.table.mark("is-held", []);
    this.#held = undefined;
    this.#visit(this.#pileName);
  }

  #draw() {
    const { table } = this;
    for (const [name, element] of Object.entries(table.pileElements)) {
      element.tabIndex = name === this.#pileName ? 0 : -1;
    }
    const cursor = this.#card ? table.elementsOf([this.#card]) : [table.topOf(this.#pileName)];
    table.mark("is-cursor", cursor);
  }
}
