// The faces that are chosen for comparing. They are kept in this browser.

import { button, toggled } from "./dom.js";

export const tray = {
  keys: () => JSON.parse(localStorage.tray ?? "[]"),
  set(keys) {
    localStorage.tray = JSON.stringify(keys);
    for (const each of document.querySelectorAll("[data-compares]")) mark(each);
    dispatchEvent(new Event("tray"));
  },
};

export function compareButton(face) {
  const element = button("Compare", () => tray.set(toggled(tray.keys(), face.key)));
  element.dataset.compares = face.key;
  return mark(element);
}

function mark(element) {
  element.ariaPressed = tray.keys().includes(element.dataset.compares);
  return element;
}
