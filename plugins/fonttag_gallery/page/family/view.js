// One family, as a specimen book would show it.

import { activationButtons } from "../parts/activation.js";
import { address, familyLink, link } from "../parts/address.js";
import { card, lacking } from "../parts/card.js";
import { collectButton } from "../parts/collect.js";
import { button, counted, fill, h } from "../parts/dom.js";
import { ask } from "../parts/server.js";
import { redraw, specimen } from "../parts/specimen.js";
import { compareButton } from "../parts/tray.js";
import { PANGRAM, wording, wordingControls } from "../parts/wording.js";
import { about, snippets } from "./about.js";
import { controls } from "./controls.js";
import { glyphs } from "./glyphs.js";
import { tags } from "./tags.js";

const WATERFALL = [72, 48, 36, 24, 18, 14, 12, 10];
const READING_SIZES = [20, 16, 13];
const FIGURES = "0123456789 1/2 (Office) Quest & fjord";

export async function family() {
  const asked = { face: address.get("face"), name: address.get("name") };
  const found = await ask("family", {
    ...asked,
    text: wording.text || PANGRAM,
    prose: wording.prose,
  });
  const { face } = found;
  document.title = `${face.family} · fonttag`;

  const styles = h(
    "ul.style-list.line.worded",
    found.styles.map((each) => styleRow(each, face)),
  );
  const resize = () => styles.style.setProperty("--size", `${wording.size}px`);
  const [similar, partners] = [h("div.cards.worded"), h("div.cards.worded")];
  const sections = {
    Styles: styles,
    Waterfall: h(
      "div.live.line.worded",
      WATERFALL.map((size) => sized(face, face.sample, size)),
    ),
    Text: h(
      "div.live.paragraphs",
      READING_SIZES.map((size) => sized(face, found.paragraph, size)),
    ),
    Glyphs: glyphs(face),
    Tags: tags(found),
    About: about(found),
    Use: snippets(found),
    Similar: similar,
    Partners: partners,
  };
  const parts = Object.entries(sections).map(([name, content]) =>
    h("section", { ariaLabel: name, tabIndex: -1 }, h("h2", name), content),
  );
  const jump = (part) => {
    part.focus({ preventScroll: true });
    part.scrollIntoView();
  };
  const article = h("article", opening(found), parts);
  const reword = (name) => {
    resize();
    const text = name === "text" ? wording.text || face.sample : undefined;
    for (const each of article.querySelectorAll(".worded")) redraw(each, text);
    if (text) redraw(sections.Text, wording.text === wording.prose ? text : found.paragraph);
  };
  resize();
  ask("related", { face: face.key, text: wording.text || PANGRAM }).then((related) => {
    const none = () => h("p.note", "The library has no other family to offer.");
    const partner = (each) => card(each, { actions: pairLink(face, each, related.role) });
    fill(similar, related.similar.length ? related.similar.map((each) => card(each)) : none());
    fill(partners, related.partners.length ? related.partners.map(partner) : none());
    const more = { href: link("library", { q: `like ${face.family}` }) };
    if (related.similar.length) similar.after(h("a.button", more, "More like it"));
    partners.previousSibling.append(related.role === "heading" ? " for the body" : " for headings");
  });
  return h(
    "div.family",
    h("div.toolbar", h("h1", h("bdi", face.family)), wordingControls(reword)),
    h(
      "aside.rail",
      controls(found, article),
      h(
        "nav",
        { ariaLabel: "Sections" },
        parts.map((part) => button(part.ariaLabel, () => jump(part), { className: "plain" })),
      ),
    ),
    article,
  );
}

function opening(found) {
  const { face, title, designer, foundry, licence, styles, active } = found;
  const facts = [
    counted(styles.length, "style"),
    face.variable && "variable",
    licence.name,
    designer || foundry,
  ];
  return h(
    "header.opening",
    h(
      "div.live",
      specimen(face, title, { className: "title" }),
      h("div.worded", specimen(face, face.sample, { className: "lead" })),
      !face.missing &&
        specimen(face, FIGURES, { className: "figures", hidden: !found.features.length }),
    ),
    h(
      "div.byline",
      h("p.note", lacking(face), facts.filter(Boolean).join(" · ")),
      h(
        "div.buttons",
        activationButtons({ face: face.key }, active),
        compareButton(face),
        collectButton([face]),
      ),
    ),
  );
}

function styleRow(face, shown) {
  const name = h(
    "a",
    { href: familyLink(face), ariaCurrent: face.key === shown.key || null },
    h("bdi", face.style),
  );
  return h("li", name, specimen(face, face.sample), compareButton(face));
}

function sized(face, text, size) {
  return h("div.sized", h("span.note", `${size}`), specimen(face, text, { size }));
}

function pairLink(face, partner, role) {
  const [heading, body] = (role === "heading" ? [face, partner] : [partner, face]).map(
    ({ key }) => key,
  );
  return h(
    "a.button",
    { href: link("compare", { face: [heading, body], pair: "1" }) },
    "Try the pair",
  );
}
