// Names the fonts in a picture. Dragging over it chooses the lettering.

import { showAgain } from "../parts/address.js";
import { card } from "../parts/card.js";
import { button, fill, h } from "../parts/dom.js";
import { Refusal, ask, inTurn } from "../parts/server.js";
import { PANGRAM } from "../parts/wording.js";

const LARGEST_FILE = 70e6;
const SMALLEST_DRAG = 6;

// A picture cannot go into the address, so it is kept here while the page is open.
let chosen = null;

export function choosePicture(file) {
  if (file.size > LARGEST_FILE)
    throw new Refusal(`${file.name} is larger than ${LARGEST_FILE / 1e6} MB.`);
  if (chosen) URL.revokeObjectURL(chosen.url);
  chosen = { file, url: URL.createObjectURL(file), crop: null, says: "", found: null };
}

export async function identify() {
  const input = h("input", { type: "file", hidden: true, accept: "image/*,.heic,.pdf,.svg" });
  input.onchange = async () => {
    choosePicture(input.files[0]);
    showAgain();
  };
  const opener = [
    input,
    button(chosen ? "Another picture" : "Choose a picture", () => input.click()),
  ];
  if (chosen) return workbench(chosen, opener);
  return h(
    "div.notice.drop",
    h("h1", "What font is that?"),
    h(
      "p",
      "Drop or paste a picture, a screenshot or a PDF anywhere on this page. ",
      "It is compared with your own fonts, on this computer.",
    ),
    h("p", opener),
  );
}

function workbench(state, opener) {
  const image = h("img", { src: state.url, alt: state.file.name, draggable: false });
  const [marks, band, answers] = [
    h("div"),
    h("div.mark.band", { hidden: true }),
    h("div.answers", { ariaLive: "polite" }),
  ];
  const frame = h("div.frame", image, marks, band);
  // The browser cannot show all that the engine reads, such as a PDF.
  const shown = image.decode().then(
    () => true,
    () => frame.replaceWith(h("p.note", state.file.name)),
  );
  const place = (mark, box) => {
    const sizes = [image.naturalWidth, image.naturalHeight];
    ["left", "top", "width", "height"].forEach(
      (side, at) => (mark.style[side] = `${(100 * box[at]) / sizes[at % 2]}%`),
    );
    return Object.assign(mark, { hidden: false });
  };

  async function show() {
    const { found, crop } = state;
    whole.hidden = !crop;
    fill(
      answers,
      found.map((each, at) => answer(each, found.length > 1 && `${at + 1}`)),
    );
    if (!(await shown)) return;
    fill(
      marks,
      found.map(
        ({ box }, at) => box && place(h("div.mark", found.length > 1 && h("b", `${at + 1}`)), box),
      ),
    );
    crop ? place(band, crop) : (band.hidden = true);
  }

  const look = inTurn(async () => {
    fill(answers, h("p.note", "Looking…"));
    fill(marks);
    const { crop, says, file } = state;
    try {
      state.found = await ask("identify", {
        picture: await base64(file),
        crop,
        says,
        usual: PANGRAM,
      });
    } catch (error) {
      state.found = [{ problem: error.message }];
    }
    show();
  });
  const lookAt = (changes) => Object.assign(state, changes) && look();

  const point = ({ clientX, clientY }) => {
    const { left, top, width, height } = image.getBoundingClientRect();
    const along = (share, size) => Math.round(Math.min(Math.max(share, 0), 1) * size);
    return [
      along((clientX - left) / width, image.naturalWidth),
      along((clientY - top) / height, image.naturalHeight),
    ];
  };
  frame.onpointerdown = (down) => {
    if (down.button) return;
    const [x, y] = point(down);
    let crop = null;
    frame.setPointerCapture(down.pointerId);
    frame.onpointermove = (event) => {
      const [toX, toY] = point(event);
      const box = [Math.min(x, toX), Math.min(y, toY), Math.abs(toX - x), Math.abs(toY - y)];
      if (Math.min(box[2], box[3]) >= SMALLEST_DRAG) place(band, (crop = box));
    };
    frame.onlostpointercapture = () => {
      frame.onpointermove = null;
      if (crop) lookAt({ crop });
    };
  };

  const whole = button("The whole picture", () => lookAt({ crop: null }), { hidden: true });
  const says = h("input.own-text", {
    ariaLabel: "What it says",
    placeholder: "Type what it says, for a closer match",
    value: state.says,
    dir: "auto",
  });
  says.onchange = () => lookAt({ says: says.value.trim() });
  state.found ? show() : look();
  return h(
    "div.identify",
    h("div.toolbar", h("h1", "Identify"), says, opener),
    h(
      "figure",
      frame,
      h(
        "figcaption.buttons",
        h("span.note", "Drag over the picture to choose the lettering."),
        whole,
      ),
    ),
    answers,
  );
}

function answer({ problem, name, tags = [], close, cards }, number) {
  if (problem) return h("div.notes", h("p.problem", problem));
  const lack = name ? "It is not in your library." : "None of your fonts is close.";
  const verdict = !close && `${lack}${cards.length ? " These are the nearest." : ""}`;
  return h(
    "section",
    h(
      "header",
      number && h("b", number),
      h("h2", name ?? tags.slice(0, 4).join(" · ")),
      h("span.note", verdict),
    ),
    h(
      "div.line",
      cards.map((face) => card(face)),
    ),
  );
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
