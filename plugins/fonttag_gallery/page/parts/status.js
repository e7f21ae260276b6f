// Follows the library, which a scan or another program may change at any time.

import { numbers } from "./dom.js";
import { ask } from "./server.js";

const [BUSY_MS, IDLE_MS] = [300, 2000];
const activity = document.querySelector("#activity");
let timer;

export const status = {};

/** Sends a "status" event at each look, and a "library" event when the fonts or labels changed. */
export async function followLibrary() {
  const now = await ask("status").catch((error) => ({
    ...status,
    work: null,
    trouble: error.message,
  }));
  const changed = "revision" in status && status.revision !== now.revision;
  Object.assign(status, now);
  activity.value = now.work ? describeWork(now.work) : now.families ? now.trouble : "";
  dispatchEvent(new Event("status"));
  if (changed) dispatchEvent(new CustomEvent("library", { detail: status }));
  clearTimeout(timer);
  timer = setTimeout(() => document.hidden || followLibrary(), now.work ? BUSY_MS : IDLE_MS);
  return status;
}

export function describeWork({ name, done, total }) {
  return total ? `${name}: ${numbers.format(done)} of ${numbers.format(total)}` : `${name}…`;
}

document.addEventListener("visibilitychange", () => document.hidden || followLibrary());
