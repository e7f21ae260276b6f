// A library without fonts: the first scan's progress, or what to do.

import { fill, h } from "../parts/dom.js";
import { folderEntry } from "../parts/folder.js";
import { describeWork, status } from "../parts/status.js";

export async function welcome(signal) {
  const [bar, doing] = [h("progress", { ariaLabel: "First scan" }), h("p")];
  const scanning = [
    h("h1", "Looking at your fonts"),
    h("p", "Each font is drawn and tagged once. From then on the gallery opens straight away."),
    bar,
    doing,
  ];
  const trouble = h("p.note.sentence");
  const empty = [
    h("h1", "No fonts yet"),
    h("p", "Name a folder that holds fonts, or zips of them. They stay where they are, unchanged."),
    folderEntry(),
    trouble,
  ];
  const element = h("div.notice");
  const update = () => {
    const { work } = status;
    const parts = work ? scanning : empty;
    if (element.firstChild !== parts[0]) fill(element, parts);
    trouble.textContent = status.trouble;
    doing.textContent = work ? describeWork(work) : "";
    if (work?.total) bar.value = work.done / work.total;
  };
  addEventListener("status", update, { signal });
  update();
  return element;
}
