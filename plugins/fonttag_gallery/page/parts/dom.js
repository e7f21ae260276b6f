// Builds elements. Strings only ever become text nodes, so names from fonts stay text.

export const numbers = new Intl.NumberFormat("en");

/** `h("a.big", { href }, "text", child)`. Properties are optional; false children are dropped. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Fills an element anew, and keeps the keyboard's focus on the control of the same name. */
export function refill(element, ...children) {
  const name = element.contains(document.activeElement) && document.activeElement.name;
  fill(element, children);
  if (name) element.querySelector(`[name="${CSS.escape(name)}"]`)?.focus({ preventScroll: true });
}

export function button(text, onclick, properties = {}) {
  return h("button", { type: "button", onclick, ...properties }, text);
}

export function checkbox(name, onchange, checked = false) {
  return h("input", {
    type: "checkbox",
    name,
    checked,
    onchange: ({ target }) => onchange(target.checked),
  });
}

/** `options` holds pairs of a value and its text. */
export function menu(ariaLabel, options, value, onchange) {
  const choices = options.map(([value, text]) => h("option", { value }, text));
  const select = h("select", { ariaLabel, name: ariaLabel }, choices);
  return Object.assign(select, { value, onchange: () => onchange(select.value) });
}

/** A slider with its value beside it. */
export function slider(label, { min, max, step = 1, value, unit = "" }, onchange) {
  const shown = h("output", `${value}${unit}`);
  const input = h("input", { type: "range", ariaLabel: label, min, max, step, value });
  input.oninput = () => {
    shown.value = `${input.value}${unit}`;
    onchange(input.valueAsNumber);
  };
  return h("label.slider", h("span", label), input, shown);
}

/** One line to type in, and a button. What was typed stays there if `submit` fails. */
export function entry(label, action, submit, properties = {}) {
  const input = h("input", { ariaLabel: label, placeholder: label, required: true, ...properties });
  const onsubmit = async (event) => {
    event.preventDefault();
    await submit(input.value);
    input.value = "";
  };
  return h("form.entry", { onsubmit }, input, h("button", action));
}

export function counted(count, one, many = `${one}s`) {
  return `${numbers.format(count)} ${count === 1 ? one : many}`;
}

export function toggled(list, item) {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}
