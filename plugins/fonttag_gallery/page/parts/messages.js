// Says what has been done, or why it could not be.

import { button, h } from "./dom.js";

const SHOWN_MS = 6000;
const messages = document.querySelector("#messages");

export function tell(text, ...more) {
  const message = h("p", text, more);
  messages.replaceChildren(message);
  setTimeout(() => message.remove(), SHOWN_MS);
}

/** A failure stays until it is closed, or something else is said. */
export function complain(error) {
  const close = button("Close", () => messages.replaceChildren(), { className: "plain" });
  messages.replaceChildren(h("p.failure", { role: "alert" }, error.message, close));
}
