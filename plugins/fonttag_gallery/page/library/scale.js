// A slider with two ends, over bars that show how the families are spread.

import { h, numbers } from "../parts/dom.js";

const STEPS = 9;

export class Scale {
  #bars = Array.from({ length: STEPS }, () => h("i"));
  #ends;

  constructor(name, [label, least, most], onchange) {
    this.name = name;
    // The ends stand between the steps, so that they never cover each other.
    const end = (which) =>
      h("input", {
        type: "range",
        min: 0,
        max: STEPS,
        ariaLabel: `${label} ${which}`,
        oninput: moved,
      });
    const moved = ({ target }) => {
      const [from, to] = this.#ends;
      if (target === from) from.value = Math.min(from.value, to.value - 1);
      else to.value = Math.max(to.value, from.valueAsNumber + 1);
      const range = [from.valueAsNumber + 1, to.valueAsNumber];
      onchange(range[0] === 1 && range[1] === STEPS ? "" : range.join("-"));
    };
    this.#ends = [end("from"), end("to")];
    this.#bars.forEach((bar, step) => (bar.onclick = () => onchange(`${step + 1}-${step + 1}`)));
    this.element = h(
      "section.scale",
      h("h2", label, h("span", `${least} – ${most}`.toLowerCase())),
      h("div.bars", this.#bars),
      h("div.ends", this.#ends),
    );
  }

  set([first, last] = [1, STEPS]) {
    [this.#ends[0].value, this.#ends[1].value] = [first - 1, last];
    this.element.classList.toggle("set", first > 1 || last < STEPS);
    this.#bars.forEach((bar, step) =>
      bar.classList.toggle("within", first <= step + 1 && step < last),
    );
  }

  count(counts) {
    const most = Math.max(...counts, 1);
    this.#bars.forEach((bar, step) => {
      bar.style.setProperty("--share", Math.sqrt(counts[step] / most));
      bar.title = numbers.format(counts[step]);
    });
  }
}
