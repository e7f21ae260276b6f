// Any number of cards, of which only those near the window exist.

import { card } from "../parts/card.js";
import { h } from "../parts/dom.js";
import { redraw } from "../parts/specimen.js";

export const PAGE = 36;
const SPARE_ROWS = 1;
const KEPT_PAGES = 3;
const [NARROWEST, GAP, TRIMMINGS] = [280, 40, 76];
const [LEADING, LETTER_WIDTH, FEWEST_EMS, TALLEST_TEXT] = [1.25, 0.58, 9, 120];
const FULL_WIDTH = /[\u2e80-\ud7af]/g;

export class Grid {
  element = h("div.grid", { onkeydown: (event) => this.#move(event) });
  #window = this.element.appendChild(h("div.cards"));
  #pages = new Map();
  #cards = new Map();
  #source = { total: 0 };
  #look;
  #width;
  #columns = 1;
  #height = 1;

  constructor(signal) {
    addEventListener("scroll", () => this.#fill(), { signal });
    addEventListener("resize", () => this.#fill(), { signal });
    const resized = () =>
      this.element.clientWidth === this.#width || signal.aborted || this.arrange();
    new ResizeObserver(() => requestAnimationFrame(resized)).observe(this.element);
  }

  /** `source` has the `total`, the first `cards`, and `more(start)` for a later page. */
  show(source, look) {
    this.#source = source;
    this.#pages = new Map([[0, source.cards]]);
    this.arrange(look);
  }

  /** `look` has the `text`, its `size`, and whether cards are `inRows` of one. */
  arrange(look = this.#look) {
    if (!look) return;
    const rowsPassed = Math.max(-this.element.getBoundingClientRect().top, 0) / this.#height;
    const [oldColumns, oldHeight] = [this.#columns, this.#height];
    const { columns, lines } = layout(
      (this.#look = look),
      (this.#width = this.element.clientWidth),
    );
    [this.#columns, this.#height] = [
      columns,
      Math.round((lines * LEADING + 0.5) * look.size) + TRIMMINGS,
    ];
    const values = { columns, lines, size: `${look.size}px`, row: `${this.#height}px` };
    for (const name in values) this.element.style.setProperty(`--${name}`, values[name]);
    this.element.classList.toggle("one-line", lines === 1);
    const place = scrollY + rowsPassed * ((oldColumns / columns) * this.#height - oldHeight);
    this.element.style.height = `${Math.ceil(this.#source.total / columns) * this.#height}px`;
    if (rowsPassed) scrollTo(0, place); // the same fonts stay in view
    this.#fill();
    redraw(this.element);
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
      cards.set(index, this.#card(index, this.#cards.get(index)));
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
      if (page && Math.abs(page - start / PAGE) > KEPT_PAGES + cards.size / PAGE)
        this.#pages.delete(page);
    }
  }

  /** The `old` card stays if it would be the same, or until the new one has come. */
  #card(index, old) {
    const [pages, page] = [this.#pages, Math.floor(index / PAGE)];
    if (!pages.has(page)) {
      pages.set(page, []);
      this.#source.more(page * PAGE).then((cards) => {
        pages.set(page, cards);
        this.#fill();
      });
    }
    const face = pages.get(page)[index % PAGE];
    if (!face) return old ?? h("div");
    const shows = JSON.stringify(face);
    return old?.shows === shows ? old : Object.assign(card(face, { eager: true }), { shows });
  }

  #move(event) {
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -this.#columns,
      ArrowDown: this.#columns,
    };
    const [index] = [...this.#cards].find(([, each]) => each.contains(event.target)) ?? [];
    if (index === undefined || !steps[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.focus(index + steps[event.key]);
  }
}

function layout({ text, size, inRows }, width) {
  const ems =
    text.length * LETTER_WIDTH + (text.match(FULL_WIDTH)?.length ?? 0) * (1 - LETTER_WIDTH);
  const least = Math.max(NARROWEST, size * Math.min(ems, FEWEST_EMS));
  const columns = inRows ? 1 : Math.max(Math.floor((width + GAP) / (least + GAP)), 1);
  const needed = (ems * size) / ((width + GAP) / columns - GAP);
  // Most fonts are narrower than the estimate, so a further line must be well needed.
  const lines = needed > (inRows ? 1 : 2) ? Math.round(needed) : Math.ceil(needed);
  return { columns, lines: Math.min(lines, Math.max(Math.floor(TALLEST_TEXT / size), 2)) };
}
