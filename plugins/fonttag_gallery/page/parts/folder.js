// Adds a folder of fonts to the library.

import { entry } from "./dom.js";
import { tell } from "./messages.js";
import { ask } from "./server.js";
import { followLibrary } from "./status.js";

export function folderEntry() {
  const scan = async (folder) => {
    setTimeout(followLibrary, 100);
    const { said } = await ask("scan", { folder });
    tell(said);
    followLibrary();
  };
  return entry("A folder: ~/Downloads", "Add", scan, { spellcheck: false });
}
