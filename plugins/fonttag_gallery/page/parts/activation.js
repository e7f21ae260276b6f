// The button that makes fonts usable in other programs, and undoes that.

import { button, h, refill } from "./dom.js";
import { tell } from "./messages.js";
import { ask } from "./server.js";

/** `what` holds the key of a family's `face`, or the `name` of a collection. */
export function activationButtons(what, state) {
  const element = h("span.buttons");
  const turn = async (on) => {
    show(await ask("activate", { ...what, on }));
    tell(on ? "Activated. Programs that are open may need a restart." : "Deactivated.");
  };
  const show = (state) =>
    refill(
      element,
      state === "installed" && h("span.note.installed", "Installed"),
      ["inactive", "partly"].includes(state) &&
        button("Activate", () => turn(true), { name: "turn" }),
      ["active", "partly"].includes(state) &&
        button("Deactivate", () => turn(false), { name: "turn" }),
    );
  show(state);
  return element;
}
