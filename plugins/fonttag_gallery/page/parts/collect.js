// Puts fonts into a collection, from wherever they are shown.

import { link } from "./address.js";
import { button, counted, entry, h } from "./dom.js";
import { tell } from "./messages.js";
import { ask } from "./server.js";
import { followLibrary } from "./status.js";

export function collectButton(faces, text = "Collect") {
  return button(text, () => chooseCollection(faces), { ariaHasPopup: "dialog" });
}

async function chooseCollection(faces) {
  const [first] = faces;
  const what = faces.length > 1 ? counted(faces.length, "font") : first.family;
  const onlyStyle = h("input", { type: "checkbox", checked: faces.length > 1 });
  const problem = h("p.problem", { role: "alert" });
  const add = async (name) => {
    const values = { name, faces: faces.map((face) => face.key), whole: !onlyStyle.checked };
    try {
      await ask("collect", values);
    } catch (error) {
      problem.textContent = error.message;
      throw error;
    }
    dialog.close();
    tell(`Added ${what} to `, h("a", { href: link("collections", { name }) }, name));
    followLibrary();
  };
  const choice = ({ name, count }) =>
    button([h("bdi", name), h("span.count", `${count}`)], () => add(name));
  const dialog = h(
    "dialog",
    { closedBy: "any", ariaLabel: "Add to a collection", onclose: () => dialog.remove() },
    h("h2", "Add ", h("bdi", what), " to"),
    h("div.choices", (await ask("collections")).map(choice)),
    entry("A new collection", "Create", add),
    problem,
    faces.some((face) => face.styles > 1) &&
      h("label.check", onlyStyle, faces.length > 1 ? "Only these styles" : `Only ${first.style}`),
  );
  document.body.append(dialog);
  dialog.showModal();
}
