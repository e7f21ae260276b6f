// Text in a face of the library. It shows that face or nothing: never another in its place.

import { h } from "./dom.js";
import { hold, release } from "./fonts.js";
import { request } from "./server.js";

const nearing = new IntersectionObserver(
  (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && target.draw()),
  { rootMargin: "50%" },
);

class Specimen extends HTMLElement {
  #font = null;

  connectedCallback() {
    this.eager ? this.draw() : nearing.observe(this);
  }

  disconnectedCallback() {
    nearing.unobserve(this);
    this.#use(null);
  }

  get started() {
    return this.#font !== null;
  }

  /** Call it again after a change of `text` or size. */
  async draw() {
    nearing.unobserve(this);
    if (!this.isConnected) return;
    const text = this.text;
    const font = this.#use(hold(this.face, this.alphabet ?? text));
    const isCurrent = () => font === this.#font && text === this.text;
    try {
      if (!font.settled) await font.ready;
      if (!isCurrent()) return;
      const content = font.family ? text : await this.#picture(text);
      if (isCurrent()) this.#show(font.family ? "font" : "picture", content, font.family);
    } catch (error) {
      if (isCurrent()) this.#show("failed", error.message);
    }
  }

  #show(state, content, family) {
    this.style.fontFamily = family ? `"${family}", missing` : "";
    this.dataset.state = state;
    this.replaceChildren(content);
  }

  #use(font) {
    if (this.#font) release(this.#font);
    return (this.#font = font);
  }

  /** The engine draws what the browser cannot. */
  async #picture(text) {
    const style = getComputedStyle(this);
    const response = await request("picture", {
      face: this.face.key,
      text,
      size: parseFloat(style.fontSize) * devicePixelRatio,
      width: Math.ceil(this.clientWidth * devicePixelRatio),
      leading: parseFloat(style.lineHeight) / parseFloat(style.fontSize),
      wrapped: style.whiteSpace !== "pre",
    });
    const bitmap = await createImageBitmap(await response.blob());
    const canvas = h("canvas", {
      width: bitmap.width,
      height: bitmap.height,
      role: "img",
      ariaLabel: text,
    });
    canvas.style.width = `${bitmap.width / devicePixelRatio}px`;
    canvas.getContext("bitmaprenderer").transferFromImageBitmap(bitmap);
    return canvas;
  }
}
customElements.define("font-specimen", Specimen);

/** Unless `eager`, it waits until it nears the window. Those with one `alphabet` share a load. */
export function specimen(face, text, { size, ...properties } = {}) {
  const element = h("font-specimen", { face, text, dir: "auto", ...properties });
  element.style.setProperty("--own-axes", settings(face.axes));
  if (size) element.style.fontSize = `${size}px`;
  return element;
}

/** Axes or features as CSS has them. */
export function settings(values) {
  const each = Object.entries(values).map(([tag, value]) => `"${CSS.escape(tag)}" ${value}`);
  return each.join(", ") || "normal";
}

/** Draws the specimens inside an element again, in another text if one is given. */
export function redraw(element, text) {
  for (const each of element.querySelectorAll("font-specimen")) {
    each.text = text ?? each.text;
    if (each.dataset.state === "picture" || (text && each.started)) each.draw();
  }
}
