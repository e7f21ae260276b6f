// The ways to narrow the library, each with the number of families that it would leave.

import { address } from "../parts/address.js";
import { button, fill, h, menu, refill, toggled } from "../parts/dom.js";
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
  #parts = { first: h("div"), scales: h("div.scales"), script: h("div"), rest: h("div") };
  #labels = new Map();
  #asked;

  constructor(change) {
    this.#change = (values, options) => {
      change(values, options);
      this.#showChosen();
    };
    this.#scales = Object.entries(SCALES).map(
      ([name, words]) => new Scale(name, words, (range) => this.#change({ [name]: range }, { burst: true })),
    );
    fill(this.#parts.scales, this.#scales.map((scale) => scale.element));
    fill(this.element, Object.values(this.#parts), h("details", h("summary", "Add fonts"), folderEntry()));
    this.#showChosen();
  }

  async count(asked) {
    this.#asked = asked;
    const { facets, scales, languages } = await ask("counts", asked);
    if (asked !== this.#asked) return;
    for (const scale of this.#scales) scale.count(scales[scale.name]);
    for (const facet of facets) this.#labels.set(facet.id, facet.label);
    const having = address.all("with");
    const groups = Map.groupBy(facets, (facet) => facet.group);
    groups.delete("weight"); // the slider does it better
    const group = (name) => groups.has(name) && this.#group(name, groups.get(name), having);
    refill(this.#parts.first, FIRST.map(group));
    refill(this.#parts.rest, [...groups.keys()].filter((name) => !FIRST.includes(name)).map(group));
    refill(this.#parts.script, this.#script(languages));
    this.#showChosen();
  }

  #group(name, facets, having) {
    const row = ({ id, label, count, meaning }) => {
      const onchange = () => this.#change({ with: toggled(address.all("with"), id) });
      const box = h("input", { type: "checkbox", name: id, checked: having.includes(id), onchange });
      const number = h("span.count", count.toLocaleString("en"));
      return h(count || box.checked ? "label.facet" : "label.facet.none", { title: meaning }, box, h("bdi", label), number);
    };
    const ontoggle = ({ target }) => opened[target.open ? "add" : "delete"](name);
    const open = opened.has(name) || facets.some(({ id }) => having.includes(id));
    return h("details", { open, ontoggle }, h("summary", TITLES[name] ?? name), facets.map(row));
  }

  #script(languages) {
    const options = [["", "Any language"], ...languages.map((name) => [name, name])];
    const onchange = ({ target }) => this.#change({ writing: target.checked && "1" });
    const box = h("input", { type: "checkbox", name: "writing", checked: !!address.get("writing"), onchange });
    return h(
      "section",
      h("h2", "Language"),
      menu("Language", options, address.get("lang") ?? "", (lang) => this.#change({ lang })),
      wording.text && h("label.facet", box, "Can write my text"),
    );
  }

  #showChosen() {
    const { having, lang, writing, ranges } = narrowing();
    const chip = (text, values) => button(text, () => this.#change(values), { className: "chip", title: "Remove" });
    for (const scale of this.#scales) scale.set(ranges[scale.name]);
    fill(
      this.chosen,
      having.map((id) => chip(this.#labels.get(id) ?? id.replace(/^\w+:/, ""), { with: toggled(having, id) })),
      Object.keys(ranges).map((name) => chip(SCALES[name][0].toLowerCase(), { [name]: "" })),
      lang && chip(lang, { lang: "" }),
      writing && chip("writes my text", { writing: "" }),
    );
  }
}
