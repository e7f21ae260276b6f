// What the files say of a family, and the lines that use it in a document.

import { button, counted, h } from "../parts/dom.js";
import { tell } from "../parts/messages.js";

const LANGUAGES = { css: "CSS", latex: "LaTeX", typst: "Typst" };

export function about({ designer, foundry, version, licence, embedding, languages, files }) {
  const stated = [licence.name || licence.text, licence.url].filter(Boolean).join(" · ");
  const rows = {
    Designer: designer,
    Foundry: foundry,
    Version: version,
    Licence: [stated, !licence.name && h("p.note", "Not known to allow passing the files on.")],
    Embedding: embedding,
    Languages: shortened(languages, 24, "language", (some) => some.join(", ")),
    Files: shortened(files, 12, "file", byFolder),
  };
  const said = Object.entries(rows).filter(([, value]) => value);
  return h(
    "dl.about",
    said.map(([name, value]) => [h("dt.note", name), h("dd", { dir: "auto" }, value)]),
  );
}

function byFolder(files) {
  const folders = Map.groupBy(files, ([folder]) => folder);
  return [...folders].map(([folder, inside]) => [
    h("p.folder.note", folder),
    h("p", inside.map(([, name]) => name).join(", ")),
  ]);
}

function shortened(all, most, noun, set) {
  if (all.length <= most) return set(all);
  const more = () => element.replaceWith(h("div", set(all)));
  const element = h(
    "div",
    set(all.slice(0, most)),
    " ",
    button(`All ${counted(all.length, noun)}`, more, { className: "plain more" }),
  );
  return element;
}

export function snippets({ snippets }) {
  const snippet = ([language, code]) => {
    const name = LANGUAGES[language];
    const copy = () => navigator.clipboard.writeText(code).then(() => tell(`Copied the ${name}.`));
    return h(
      "details.snippet",
      { name: "snippet", open: language === "css" },
      h("summary", name),
      h("pre", { tabIndex: 0 }, code),
      button(`Copy ${name}`, copy),
    );
  };
  return Object.entries(snippets).map(snippet);
}
