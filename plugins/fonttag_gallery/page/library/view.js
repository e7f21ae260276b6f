// The whole library, narrowed at each key.

import { address } from "../parts/address.js";
import { button, counted, fill, h, menu } from "../parts/dom.js";
import { ask, inTurn } from "../parts/server.js";
import { PANGRAM, wording, wordingControls } from "../parts/wording.js";
import { Filters, narrowing } from "./filters.js";
import { Grid, PAGE } from "./grid.js";

const ORDERS = [
  ["", "Best first"],
  ["name", "By name"],
  ["styles", "Most styles"],
];
const COUNTING_DELAY_MS = 120; // cards and their fonts go first

export async function library(signal) {
  const grid = new Grid(signal);
  const [total, reading, notes] = [
    h("output.total"),
    h("span.reading"),
    h("div.notes", { role: "status" }),
  ];
  let [listing, counting] = [];

  const look = () => ({ text: listing.text, size: wording.size, inRows: !!address.get("rows") });

  function show({ keepPlace = false } = {}) {
    const { asked, problem } = listing;
    element.classList.toggle("refused", !!problem);
    fill(notes, problem ? h("p.problem", problem) : listing.notes.map((note) => h("p", note)));
    if (!problem) {
      total.value = counted(listing.total, "family", "families");
      fill(reading, listing.reading && ["read as ", h("em", listing.reading)]);
      if (!keepPlace) scrollTo(0, 0);
      const more = async (start) => (await ask("cards", { ...asked, start, count: PAGE })).cards;
      grid.show({ ...listing, more }, look());
      counting = setTimeout(() => filters.count(asked), COUNTING_DELAY_MS);
    }
    element.dataset.answers = address.get("q") ?? "";
  }

  async function fetchListing() {
    clearTimeout(counting);
    const text = { text: wording.text, usual: PANGRAM };
    const asked = {
      words: address.get("q") ?? "",
      order: address.get("order") ?? "best",
      ...text,
      ...narrowing(),
    };
    try {
      listing = { ...(await ask("cards", { ...asked, start: 0, count: PAGE })), asked };
    } catch (error) {
      listing = { text: PANGRAM, ...listing, problem: error.message };
    }
  }

  let place = {};
  const refresh = inTurn(async (isOutdated) => {
    await fetchListing();
    if (!signal.aborted && !isOutdated()) show(place);
  });
  const update = (options = {}) => {
    place = options;
    refresh();
  };
  const change = (values, options) => {
    address.set(values, options);
    update();
  };

  const filters = new Filters(change);
  const search = h("input", {
    id: "search",
    type: "search",
    ariaLabel: "Search",
    placeholder: "A look, a use or a name: elegant serif, wedding, like Futura",
    value: address.get("q") ?? "",
    className: history.state?.scrollY ? "" : "first",
    autocomplete: "off",
    spellcheck: false,
    oninput: () => change({ q: search.value }, { burst: true }),
    onkeydown(event) {
      if (event.isComposing || !["ArrowDown", "Enter"].includes(event.key)) return;
      event.preventDefault();
      grid.focus(0);
    },
  });
  const rows = button("Rows", () => {
    address.set({ rows: address.get("rows") ? "" : "1" });
    rows.ariaPressed = !!address.get("rows");
    rearrange();
  });
  rows.ariaPressed = !!address.get("rows");
  const rearrange = () => grid.arrange(look());
  const opener = button(
    "Filters",
    () => (opener.ariaExpanded = element.classList.toggle("filtering")),
    {
      className: "opener",
      ariaExpanded: false,
    },
  );
  const element = h(
    "div.library",
    h(
      "div.toolbar",
      search,
      wordingControls((name) => (name === "size" ? rearrange() : update({ keepPlace: true }))),
    ),
    filters.element,
    h(
      "section.results",
      { ariaLabel: "Fonts" },
      h(
        "div.summary",
        h("p", total, reading, filters.chosen),
        opener,
        menu("Order", ORDERS, address.get("order") ?? "", (order) => change({ order })),
        rows,
      ),
      notes,
      grid.element,
    ),
  );
  element.addEventListener("shown", () => show({ keepPlace: true }));
  addEventListener("library", () => update({ keepPlace: true }), { signal });
  await fetchListing();
  return element;
}
