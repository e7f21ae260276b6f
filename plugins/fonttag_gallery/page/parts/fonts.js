// Loads the library's fonts into the browser, and drops those that have long been out of sight.

import { request } from "./server.js";

const MOST_IDLE = 96;
const MOST_IDLE_BYTES = 32e6;
const AT_ONCE = 4; // a browser opens six connections, and a search must find one free
// One ascent and descent for all fonts puts neighbouring specimens on one baseline.
const METRICS = { ascentOverride: "95%", descentOverride: "30%", lineGapOverride: "0%" };
const NO_CONTENT = 204;

const fonts = new Map(); // the least recently used first
const queue = [];
let loading = 0;
let named = 0;

/** Draws a box for every character, so that the browser never borrows one from another font. */
const boxes = new FontFace("missing", "url(missing.ttf)", METRICS);
document.fonts.add(boxes);
boxes.load();

/** The font for this text. Once `ready`, its `family` is null if the browser cannot use it. */
export function hold(face, text) {
  const first = fonts.get(face.font); // of a huge font, the server sends only the part for the text
  const serves = !first || first.text === text || (first.settled && !first.partial);
  const id = serves ? face.font : `${face.font} ${text}`;
  const font = fonts.get(id) ?? wanted(id, face.key, text);
  fonts.delete(id);
  fonts.set(id, font);
  font.holders += 1;
  return font;
}

export function release(font) {
  font.holders -= 1;
}

function wanted(id, key, text) {
  const font = { id, key, text, holders: 0, bytes: 0, family: null, settled: false };
  font.ready = new Promise((resolve, reject) => queue.push({ font, resolve, reject }));
  queueMicrotask(loadNext);
  return font;
}

async function loadNext() {
  if (loading >= AT_ONCE || !queue.length) return;
  const { font, resolve, reject } = queue.shift();
  loading += 1;
  if (font.holders) await load(font).then(resolve, reject);
  if (!font.settled) fonts.delete(font.id);
  loading -= 1;
  dropIdle();
  queueMicrotask(loadNext);
}

async function load(font) {
  const response = await request("font", { face: font.key, text: font.text });
  const data = await response.arrayBuffer();
  const face = response.status !== NO_CONTENT && new FontFace(`font-${named++}`, data, METRICS);
  await boxes.loaded;
  // A browser refuses a file for faults that the engine can draw past.
  if (face && (await face.load().catch(() => null))) {
    document.fonts.add(face);
    const partial = response.headers.has("Fonttag-Partial");
    Object.assign(font, { face, partial, family: face.family, bytes: data.byteLength });
  }
  font.settled = true;
}

function dropIdle() {
  let [count, bytes] = [0, 0];
  for (const font of [...fonts.values()].reverse()) {
    if (font.holders || !font.settled) continue;
    [count, bytes] = [count + 1, bytes + font.bytes];
    if (count <= MOST_IDLE && bytes <= MOST_IDLE_BYTES) continue;
    fonts.delete(font.id);
    if (font.face) document.fonts.delete(font.face);
  }
}
