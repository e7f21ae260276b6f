// Chosen fonts side by side in one text, or one as a heading over another.

import { address } from "../parts/address.js";
import { cardName, lacking } from "../parts/card.js";
import { collectButton } from "../parts/collect.js";
import { button, h, menu, refill } from "../parts/dom.js";
import { ask, inTurn } from "../parts/server.js";
import { redraw, specimen } from "../parts/specimen.js";
import { tray } from "../parts/tray.js";
import { PANGRAM, wording, wordingControls } from "../parts/wording.js";

const TELLING_LETTERS = "Rag Qy 1Il0O 257&";
const HEADLINE = "The quiet art of being read";

export async function compare() {
  // An address that names fonts shows those, and leaves the person's own choice as it is.
  let keys = address.get("face") ? address.all("face") : tray.keys();
  const isOwn = keys.join() === tray.keys().join();
  let faces = [];
  const content = h("div");
  const refresh = inTurn(async () => {
    faces = await ask("compared", {
      faces: keys,
      text: wording.text || PANGRAM,
      prose: wording.prose,
    });
    show();
  });
  const choose = (chosen) => {
    address.set({ face: (keys = [...new Set(chosen)]) });
    if (isOwn) tray.set(keys);
    return refresh();
  };
  const set = (values) => {
    address.set({ face: keys, ...values });
    show();
  };

  function column(face, at) {
    const styles = face.others.map(({ key, style }) => [key, style]);
    const restyle = (key) => choose(keys.map((each) => (each === face.key ? key : each)));
    return h(
      "article",
      h(
        "header",
        cardName(face)[0],
        menu(`Style ${at + 1}`, styles, face.key, restyle),
        button("Remove", () => choose(keys.filter((key) => key !== face.key)), {
          className: "plain",
        }),
      ),
      h("div", specimen(face, face.sample), lacking(face)),
      specimen(face, TELLING_LETTERS, { size: 30 }),
      specimen(face, face.paragraph, { size: 16, className: "prose" }),
    );
  }

  function pair() {
    const role = (name, usual) => faces.find(({ key }) => key === address.get(name)) ?? usual;
    const [heading, body] = [role("heading", faces[0]), role("body", faces[1] ?? faces[0])];
    const names = faces.map(({ key, family, style }) => [key, `${family} ${style}`]);
    const chooser = (label, name, { key }) =>
      h(
        "label",
        h("h2", label),
        menu(label, names, key, (chosen) => set({ [name]: chosen })),
      );
    return h(
      "div.pair",
      h(
        "aside",
        chooser("Heading", "heading", heading),
        chooser("Body", "body", body),
        button("Swap", () => set({ heading: body.key, body: heading.key }), { name: "swap" }),
      ),
      h(
        "article",
        specimen(heading, (wording.text !== wording.prose && wording.text) || HEADLINE, {
          className: "heading",
        }),
        specimen(body, body.paragraph, { size: 20, className: "prose" }),
        specimen(heading, "Judge it in bulk", { size: 24, className: "subheading" }),
        specimen(body, body.paragraph, { size: 16, className: "prose" }),
      ),
    );
  }

  function show() {
    const paired = !!address.get("pair");
    const mode = (name, pair) =>
      button(name, () => set({ pair }), { name, ariaPressed: paired === !!pair });
    const modes = [mode("Side by side", ""), mode("Heading over body", "1")];
    const all = [collectButton(faces, "Collect all"), button("Clear", () => choose([]))];
    content.style.setProperty("--size", `${wording.size}px`);
    if (!faces.length) return refill(content, nothingChosen());
    refill(
      content,
      h("div.summary", h("p.buttons", modes), h("div.buttons", all)),
      paired ? pair() : h("div.columns", faces.map(column)),
    );
  }

  const reword = (name) => {
    if (name === "text") return refresh();
    content.style.setProperty("--size", `${wording.size}px`);
    redraw(content);
  };
  address.complete({ face: keys });
  await refresh();
  return h("div.compare", h("div.toolbar", h("h1", "Compare"), wordingControls(reword)), content);
}

function nothingChosen() {
  return h(
    "div.notice",
    h("h1", "Nothing to compare yet"),
    h("p", "Press Compare on a few fonts in the ", h("a", { href: "#library" }, "library"), "."),
  );
}
