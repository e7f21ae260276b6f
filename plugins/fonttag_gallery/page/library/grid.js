// Any number of cards, of which only those near the window exist.

import { card } from "../parts/card.js";
import { h } from "../parts/dom.js";

export const PAGE = 36;
const SPARE_ROWS = 1;
const KEPT_PAGES = 3;
const [NARROWEST, GAP, TRIMMINGS] = [280, 40, 92];
const [LEADING, LETTER_WIDTH, FEWEST_LETTERS] = [1.25, 0.58, 9];

export class Grid {
  element = h("div.grid", { onkeydown: (event) => this.#move(event) });
  #window = this.element.appendChild(h("div.cards"));
  #pages = new Map();
  #cards = new Map();
  #source = { total: 0 };
  #look;
  #columns = 1;
  #height = 1;

  constructor(signal) {
    addEventListener("scroll", () => this.#fill(), { signal });
    addEventListener("resize", () => this.arrange(), { signal });
  }

  /** `source` has the `total`, the first `cards`, and `more(start)` for a later page. */
  show(source, look) {
    this.#source = source;
    this.#pages = new Map([[0, source.cards]]);
    this.#cards.clear();
    this.arrange(look);
  }

  /** `look` has the `text`, its `size`, and whether cards are `inRows` of one. */
  arrange(look = this.#look) {
    if (!look) return;
    const { text, size, inRows } = (this.#look = look);
    const width = this.element.clientWidth + GAP;
    const least = Math.max(NARROWEST, size * Math.min(text.length * LETTER_WIDTH, FEWEST_LETTERS));
    this.#columns = inRows ? 1 : Math.max(Math.floor(width / (least + GAP)), 1);
    const needed = (text.length * LETTER_WIDTH * size) / (width / this.#columns - GAP);
    const lines = Math.min(Math.ceil(needed), Math.max(Math.floor(120 / size), 2), needed < 2.4 ? 2 : 9);
    this.#height = Math.round(lines * size * LEADING) + TRIMMINGS;
    const values = { columns: this.#columns, lines, size: `${size}px`, row: `${this.#height}px` };
    for (const name in values) this.element.style.setProperty(`--${name}`, values[name]);
    this.element.classList.toggle("one-line", lines === 1);
    this.element.style.height = `${Math.ceil(this.#source.total / this.#columns) * this.#height}px`;
    this.#fill();
  }

  focus(index) {
    if (index < 0 || index >= this.#source.total) return;
    const link = this.#cards.get(index)?.querySelector("a");
    link?.focus({ preventScroll: true });
    link?.closest(".card").scrollIntoView({ block: "nearest" });
  }

  #fill() {
    const top = -this.element.getBoundingClientRect().top;
    const firstRow = Math.max(Math.floor(top / this.#height) - SPARE_ROWS, 0);
    const lastRow = Math.ceil((top + innerHeight) / this.#height) + SPARE_ROWS;
    const [start, stop] = [firstRow, lastRow].map((row) => row * this.#columns);
    const cards = new Map();
    for (let index = start; index < Math.min(stop, this.#source.total); index++) {
      const kept = this.#cards.get(index);
      cards.set(index, kept?.matches(".card") ? kept : this.#card(index));
    }
    // Cards that stay are not moved, which would cost them the focus.
    const wanted = new Set(cards.values());
    for (const old of [...this.#window.children]) if (!wanted.has(old)) old.remove();
    [...wanted].forEach((each, place) => {
      if (!each.parentNode) this.#window.insertBefore(each, this.#window.children[place] ?? null);
    });
    this.#cards = cards;
    this.#window.style.top = `${firstRow * this.#height}px`;
    for (const page of this.#pages.keys()) {
      if (page && Math.abs(page - start / PAGE) > KEPT_PAGES + cards.size / PAGE) this.#pages.delete(page);
    }
  }

  #card(index) {
    const [pages, page] = [this.#pages, Math.floor(index / PAGE)];
    if (!pages.has(page)) {
      pages.set(page, []);
      this.#source.more(page * PAGE).then((cards) => {
        pages.set(page, cards);
        this.#fill();
      });
    }
    const face = pages.get(page)[index % PAGE];
    return face ? card(face, { eager: true }) : h("div");
  }

  #move(event) {
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.#columns, ArrowDown: this.#columns };
    const [index] = [...this.#cards].find(([, each]) => each.contains(event.target)) ?? [];
    if (index === undefined || !steps[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.focus(index + steps[event.key]);
  }
}
