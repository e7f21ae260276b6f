// A face's tags. A click corrects one, and a second click takes the correction back.

import { button, entry, h, refill } from "../parts/dom.js";
import { ask } from "../parts/server.js";

export function tags({ face, tags, vocabulary }) {
  const list = h("div.buttons.tags");
  const correct = async (tag, change) => show(await ask("label", { face: face.key, tag, change }));
  const chip = ({ name, has, corrected, meaning }) =>
    button(name, () => correct(name, corrected ? "reset" : has ? "remove" : "add"), {
      name,
      title: meaning,
      role: "switch",
      ariaChecked: has,
      className: corrected ? "corrected" : "",
    });
  const show = (tags) => refill(list, tags.map(chip));
  const adding = entry("Another tag, or one of your own", "Add", (tag) => correct(tag, "add"));
  adding.append(
    h(
      "datalist",
      { id: "vocabulary" },
      vocabulary.map((value) => h("option", { value })),
    ),
  );
  adding.firstChild.setAttribute("list", "vocabulary");
  show(tags);
  const advice =
    "Click a wrong tag to strike it out, or a faint one to add it. " +
    "Weight, width and slope are corrected for this style, and all else for the family.";
  return h("div.tagging", list, adding, h("p.note", advice));
}
