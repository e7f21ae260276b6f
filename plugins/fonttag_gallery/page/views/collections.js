// The person's collections: order one, name it, and hand it over.

import { activationButtons } from "../parts/activation.js";
import { address, go, link } from "../parts/address.js";
import { card } from "../parts/card.js";
import { button, entry, fill, h, refill } from "../parts/dom.js";
import { ask, inTurn, request } from "../parts/server.js";
import { redraw } from "../parts/specimen.js";
import { PANGRAM, wording, wordingControls } from "../parts/wording.js";

const EXPORTS = { zip: "Fonts as zip", pdf: "PDF specimen", html: "HTML specimen" };

export async function collections(signal) {
  const [names, content, report] = [
    h("nav.choices", { ariaLabel: "Collections" }),
    h("div"),
    h("div.notes", { role: "status" }),
  ];
  const refresh = inTurn(async () => {
    const all = await ask("collections");
    const { name } = all.find((each) => each.name === address.get("name")) ?? all[0] ?? {};
    const found = name && (await ask("collection", { name, text: wording.text || PANGRAM }));
    const choice = (each) => {
      const properties = {
        href: link("collections", { name: each.name }),
        ariaCurrent: each.name === name || null,
      };
      return h("a", properties, h("bdi", each.name), h("span.count", `${each.count}`));
    };
    fill(names, all.map(choice));
    refill(content, found ? collection(found, report, refresh) : noCollections());
  });
  const create = async (name) =>
    go("collections", { name: await ask("collect", { name, faces: [], whole: false }) });
  const resize = () => content.style.setProperty("--size", `${wording.size}px`);
  const reword = (name) => {
    resize();
    name === "text" ? refresh() : redraw(content);
  };
  addEventListener("library", () => content.contains(document.activeElement) || refresh(), {
    signal,
  });
  resize();
  await refresh();
  return h(
    "div.collections",
    h("div.toolbar", h("h1", "Collections"), wordingControls(reword)),
    h("aside.rail", names, h("section", entry("A new collection", "Create", create))),
    content,
  );
}

function collection({ name, members, active }, report, refresh) {
  const change = (job, values) => ask(job, { name, ...values }).finally(refresh);
  const move = (at, to) => change("move", { member: members[at].name, at, to });
  let dragged = null;

  function row({ name: member, face }, at) {
    const step = (text, ariaLabel, to) =>
      button(text, () => to in members && move(at, to), {
        ariaLabel,
        name: `${ariaLabel} ${member}`,
      });
    const actions = [
      step("↑", "Move up", at - 1),
      step("↓", "Move down", at + 1),
      button("Remove", () => change("take_out", { member, at })),
    ];
    const away = h(
      "p.away",
      h("bdi", member),
      h("span.note", "is not in the library now"),
      actions,
    );
    const dragging = {
      draggable: true,
      ondragstart: () => (dragged = at),
      ondragend: () => (dragged = null),
      ondragover: (event) => dragged === null || event.preventDefault(),
      ondrop: () => dragged === null || dragged === at || move(dragged, at),
    };
    return h("li", dragging, face ? card(face, { actions }) : away);
  }

  const title = h("input.name", {
    name: "name",
    ariaLabel: "Name",
    title: "Rename",
    value: name,
    dir: "auto",
  });
  title.onchange = async () => {
    address.complete({ name: await ask("rename", { name, new: title.value }) });
    refresh();
  };
  const remove = () =>
    confirm(`Delete the collection “${name}”? Its fonts stay in the library.`) && change("delete");
  const exports = Object.entries(EXPORTS).map(([kind, text]) =>
    button(text, (event) => save(name, kind, report, event.target)),
  );
  const search = h(
    "a.button",
    { href: link("library", { with: `collection:${name}` }) },
    "Search in it",
  );
  const actions = members.some(({ face }) => face) && [
    activationButtons({ name }, active),
    exports,
    search,
  ];
  return [
    h("header", title, h("div.buttons", actions, button("Delete", remove))),
    report,
    h("ol.members.line", members.map(row)),
    !members.length &&
      h(
        "p.note",
        "Press Collect on a font in the ",
        h("a", { href: "#library" }, "library"),
        " to add it.",
      ),
  ];
}

async function save(name, kind, report, pressed) {
  pressed.disabled = true;
  const response = await request("export", { name, kind, text: wording.text }).finally(
    () => (pressed.disabled = false),
  );
  const { unsure, missing } = JSON.parse(response.headers.get("Fonttag-Report"));
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: `${name}.${kind}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  fill(
    report,
    unsure.length > 0 &&
      h(
        "p.problem",
        "Check before you send it. These licences are not known to allow passing the files on: ",
        unsure.join(", "),
      ),
    missing.length > 0 &&
      h("p.problem", `Left out, as they are not in the library now: ${missing.join(", ")}.`),
  );
}

function noCollections() {
  return h(
    "div.notice",
    h("h1", "No collections yet"),
    h(
      "p",
      "A collection is a shortlist to come back to, activate or hand to a client. ",
      "Press Collect on any font to begin one.",
    ),
  );
}
