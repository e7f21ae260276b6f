// The person's own text and size. They are in the address, and are remembered for the next view.

import { address } from "./address.js";
import { h, slider } from "./dom.js";

export const PANGRAM = "Sphinx of black quartz, judge my vow";
const PARAGRAPH =
  "A good text face is easy to overlook. It sets an even rhythm of black and white, keeps each " +
  "word whole, and lets the reader’s eye find the next line without effort. Judge it in bulk, at " +
  "the size it will be read: the quiet joins, the figures in 1,024 or 3.75%, the “quotes” and " +
  "dashes — and whether, after five minutes, you have quite forgotten to look at the type.";
const SIZES = { min: 12, max: 160, unit: " px" };
const USUAL_SIZE = 32;
const [SHORTEST_PROSE, LONGEST_TEXT] = [100, 500];

export const wording = {
  get text() {
    return address.get("text") ?? "";
  },
  /** A long text of the person's own also fills the paragraphs. */
  get prose() {
    return this.text.length >= SHORTEST_PROSE ? this.text : PARAGRAPH;
  },
  get size() {
    const size = Number(address.get("size")) || USUAL_SIZE;
    return Math.min(Math.max(size, SIZES.min), SIZES.max);
  },
};

/** A new address takes on the last view's wording. One that Back returns to keeps its own. */
export function carryWording() {
  for (const name of ["text", "size"]) {
    const remembered = address.isNew ? localStorage[name] : "";
    localStorage[name] = address.get(name) ?? remembered ?? "";
  }
  address.complete({ text: localStorage.text, size: localStorage.size });
}

export function wordingControls(onchange) {
  const change = (name, value) => {
    localStorage[name] = value;
    address.set({ [name]: value }, { burst: true });
    onchange(name);
  };
  const text = h("input.own-text", {
    ariaLabel: "Your text",
    placeholder: "Type your own text",
    value: wording.text,
    maxLength: LONGEST_TEXT,
    dir: "auto",
    oninput: () => change("text", text.value),
  });
  return [text, slider("Size", { ...SIZES, value: wording.size }, (size) => change("size", size))];
}
