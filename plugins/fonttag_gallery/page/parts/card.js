// A family in a list: its name, a specimen of one face, and why it is there.

import { familyLink } from "./address.js";
import { collectButton } from "./collect.js";
import { counted, h } from "./dom.js";
import { specimen } from "./specimen.js";
import { compareButton } from "./tray.js";

const MOST_MISSING_NAMED = 8;

export function card(face, { eager = false, actions = [] } = {}) {
  const styles = [face.variable && "Variable", face.styles > 1 && counted(face.styles, "style")];
  const note = face.why || face.tags.join(" · ");
  return h(
    "article.card",
    h("header", cardName(face), h("span.styles", styles.filter(Boolean).join(" · "))),
    specimen(face, face.sample, { eager }),
    h(
      "footer",
      lacking(face) || h("span.note", { title: note }, note),
      h("span.actions", actions, collectButton([face]), compareButton(face)),
    ),
  );
}

export function cardName(face) {
  const name = h("a", { href: familyLink(face), draggable: false }, h("bdi", face.family));
  return [name, face.style !== "Regular" && h("bdi.style", face.style)];
}

export function lacking({ missing }) {
  const each = [...missing];
  if (each.length > MOST_MISSING_NAMED) return h("span.note", "Lacks the letters of this text");
  return missing && h("span.note.lacking", `Lacks “${each.join(" ")}”`);
}
