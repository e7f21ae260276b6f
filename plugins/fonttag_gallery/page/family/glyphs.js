// The characters of a face, a plate at a time. The one pointed at is shown large.

import { button, counted, fill, h, menu, refill } from "../parts/dom.js";
import { tell } from "../parts/messages.js";
import { ask } from "../parts/server.js";
import { specimen } from "../parts/specimen.js";

const PLATE = 192;
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export function glyphs(face) {
  const [plate, large, pager] = [h("div.plate"), h("figure"), h("div.buttons")];

  async function show(start) {
    const { total, glyphs, blocks } = await ask("glyphs", { face: face.key, start, count: PLATE });
    const alphabet = glyphs.map(([character]) => character).join("");
    const enlarge = ([character, name]) => {
      const code = `U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
      const caption = h("figcaption.note", h("code", code), h("br"), name.toLowerCase());
      fill(large, specimen(face, character, { alphabet, eager: true }), caption);
    };
    const cell = ([character, name], at) =>
      button(specimen(face, character, { alphabet }), () => copy(character), {
        ariaLabel: name || character,
        tabIndex: at ? -1 : 0,
        onfocus: () => enlarge([character, name]),
        onpointerenter: () => enlarge([character, name]),
      });
    const turn = (name, to, disabled) => button(name, () => show(to), { name, disabled });
    const jump = menu("Block", blocks, blocks.findLast(([at]) => at <= start)?.[0], (at) =>
      show(Number(at)),
    );
    fill(plate, glyphs.map(cell));
    if (glyphs.length) enlarge(glyphs.find(([character]) => character === "g") ?? glyphs[0]);
    const range = total > PLATE && `${start + 1}–${start + glyphs.length} of `;
    refill(
      pager,
      total > PLATE && [
        turn("Previous", Math.max(start - PLATE, 0), !start),
        turn("Next", start + PLATE, start + PLATE >= total),
        jump,
      ],
      h("span.note", range, counted(total, "character"), ". A click copies one."),
    );
  }

  plate.onkeydown = (event) => {
    const columns = getComputedStyle(plate).gridTemplateColumns.split(" ").length;
    const step = { ...STEPS, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    plate.children[[...plate.children].indexOf(event.target) + step]?.focus();
  };
  show(0);
  return h("div.glyphs.live", plate, large, pager);
}

async function copy(character) {
  await navigator.clipboard.writeText(character);
  tell(`Copied ${character}`);
}
