// Shows the view that the address names, and does what all views share.

import { library } from "./library/view.js";
import { address, go, restoreScroll } from "./parts/address.js";
import { h, refill } from "./parts/dom.js";
import { complain } from "./parts/messages.js";
import { Refusal } from "./parts/server.js";
import { followLibrary } from "./parts/status.js";
import { tray } from "./parts/tray.js";
import { carryWording } from "./parts/wording.js";
import { welcome } from "./views/welcome.js";

const VIEWS = {
  library: async () => library,
  family: async () => (await import("./family/view.js")).family,
  compare: async () => (await import("./views/compare.js")).compare,
  collections: async () => (await import("./views/collections.js")).collections,
  identify: async () => (await import("./views/identify.js")).identify,
};
const main = document.querySelector("main");
let leaving = new AbortController();
let hasFonts = true;

/** A view gives its element. Its listeners end with the signal that it is handed. */
async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const name = Object.hasOwn(VIEWS, address.view) ? address.view : "library";
  document.title = "fonttag";
  carryWording();
  for (const link of document.querySelectorAll("#masthead nav a")) {
    link.ariaCurrent = link.hash.split("?")[0] === `#${name}` ? "page" : null;
  }
  const view = hasFonts ? await VIEWS[name]() : welcome;
  const content = await view(signal).catch(failure);
  if (signal.aborted) return;
  refill(main, content);
  if (!content.contains(document.activeElement)) {
    (main.querySelector(".first") ?? main).focus({ preventScroll: true });
  }
  content.dispatchEvent(new Event("shown"));
  restoreScroll();
}

function failure(error) {
  const back = h("a", { href: "#library" }, "Back to the library");
  return h("div.notice", h("h1", "This cannot be shown"), h("p", error.message), h("p", back));
}

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  document.querySelector("#theme").textContent = theme === "dark" ? "Light" : "Dark";
}

function showTray() {
  document.querySelector('nav a[href="#compare"]').dataset.count = tray.keys().length || "";
}

/** A picture is identified wherever it is dropped or pasted. */
async function receive(event, [file]) {
  if (!file) return;
  event.preventDefault();
  (await import("./views/identify.js")).choosePicture(file);
  go("identify");
}

document.querySelector("#theme").onclick = () => {
  localStorage.theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  setTheme(localStorage.theme);
};
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input:read-write, textarea")) return;
  event.preventDefault();
  const search = document.querySelector("#search");
  search ? search.select() : go("library");
});
addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => receive(event, event.dataTransfer.files));
addEventListener("paste", (event) => receive(event, event.clipboardData.files));
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  complain(event.reason);
});
addEventListener("popstate", show);
addEventListener("tray", showTray);
addEventListener("library", ({ detail }) => {
  if (hasFonts === detail.families > 0) return;
  hasFonts = !hasFonts;
  show();
});

setTheme(
  localStorage.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"),
);
showTray();
hasFonts = (await followLibrary()).families > 0;
show();
