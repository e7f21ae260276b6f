// The ways to narrow the library, each with the number of families that it would leave.

import { address } from "../parts/address.js";
import { button, checkbox, fill, h, menu, numbers, refill, toggled } from "../parts/dom.js";
import { ask } from "../parts/server.js";
import { folderEntry } from "../parts/folder.js";
import { wording } from "../parts/wording.js";
import { Scale } from "./scale.js";

const SCALES = {
  weight: ["Weight", "Hairline", "Black"],
  width: ["Width", "Narrow", "Wide"],
  contrast: ["Contrast", "Even", "Sharp"],
  x_height: ["x-height", "Small", "Large"],
};
const TITLES = { class: "Kind", own: "Your tags", feature: "Features", collection: "Collections" };
const FIRST = ["collection", "class", "own"];
const opened = new Set(FIRST);

/** What the address says of them, as the server takes it. */
export function narrowing() {
  const set = Object.keys(SCALES).filter((name) => address.get(name));
  return {
    having: address.all("with"),
    lang: address.get("lang"),
    writing: !!address.get("writing"),
    ranges: Object.fromEntries(set.map((name) => [name, address.get(name).split("-").map(Number)])),
  };
}

export class Filters {
  chosen = h("span.chosen");
  element = h("aside.rail.filters", { ariaLabel: "Filters" });
  #change;
  #scales;
  #groups = [h("div"), h("div")];
  #rows = new Map();
  #language = menu("Language", [["", "Any language"]], "", (lang) => this.#change({ lang }));
  #writing = checkbox("writing", (on) => this.#change({ writing: on && "1" }));
  #asked;

  constructor(change) {
    this.#change = (values, options) => {
      change(values, options);
      this.#showChosen();
    };
    const scale = ([name, words]) =>
      new Scale(name, words, (range) => this.#change({ [name]: range }, { burst: true }));
    this.#scales = Object.entries(SCALES).map(scale);
    const writing = h("label.facet", this.#writing, "Can write my text");
    fill(
      this.element,
      this.#groups[0],
      this.#scales.map(({ element }) => element),
      h("section", h("h2", "Language"), this.#language, writing),
      this.#groups[1],
      h("details", h("summary", "Add fonts"), folderEntry()),
    );
    this.#showChosen();
  }

  /** The controls are built once. At each key only their numbers change. */
  async count(asked) {
    this.#asked = asked;
    const { facets, scales, languages } = await ask("counts", asked);
    if (asked !== this.#asked) return;
    if (this.#language.length === 1)
      this.#language.append(...languages.map((name) => new Option(name)));
    if (facets.map(({ id }) => id).join() !== [...this.#rows.keys()].join()) this.#build(facets);
    for (const scale of this.#scales) scale.count(scales[scale.name]);
    for (const { id, count } of facets) {
      const { element, number } = this.#rows.get(id);
      number.textContent = numbers.format(count);
      element.classList.toggle("none", !count);
    }
    this.#showChosen();
  }

  #build(facets) {
    this.#rows = new Map(facets.map((facet) => [facet.id, this.#row(facet)]));
    const groups = Map.groupBy(facets, (facet) => facet.group);
    groups.delete("weight"); // the slider does it better
    const group = (name) => {
      const ids = groups.get(name).map(({ id }) => id);
      const ontoggle = ({ target }) => opened[target.open ? "add" : "delete"](name);
      const open = opened.has(name) || address.all("with").some((id) => ids.includes(id));
      const rows = ids.map((id) => this.#rows.get(id).element);
      return h("details", { open, ontoggle }, h("summary", TITLES[name] ?? name), rows);
    };
    refill(this.#groups[0], FIRST.filter((name) => groups.has(name)).map(group));
    refill(this.#groups[1], [...groups.keys()].filter((name) => !FIRST.includes(name)).map(group));
  }

  #row({ id, label, meaning }) {
    const box = checkbox(id, () => this.#change({ with: toggled(address.all("with"), id) }));
    const number = h("span.count");
    const element = h("label.facet", { title: meaning }, box, h("bdi", label), number);
    return { label, box, number, element };
  }

  #showChosen() {
    const { having, lang, writing, ranges } = narrowing();
    for (const [id, { box }] of this.#rows) box.checked = having.includes(id);
    for (const scale of this.#scales) scale.set(ranges[scale.name]);
    this.#language.value = lang ?? "";
    this.#writing.checked = writing;
    this.#writing.parentNode.hidden = !wording.text;
    const chip = (name, values) =>
      button(name, () => this.#change(values), { name, className: "chip", title: "Remove" });
    const label = (id) => this.#rows.get(id)?.label ?? id.replace(/^\w+:/, "");
    refill(
      this.chosen,
      having.map((id) => chip(label(id), { with: toggled(having, id) })),
      Object.keys(ranges).map((name) => chip(SCALES[name][0].toLowerCase(), { [name]: "" })),
      lang && chip(lang, { lang: "" }),
      writing && chip("writes my text", { writing: "" }),
    );
  }
}
