// The state of the page is its address: `#view?name=value`.

const SAME_STEP_MS = 1500;
let last = {};
let saving;

export const address = {
  get view() {
    return location.hash.slice(1).split("?")[0];
  },
  get isNew() {
    return history.state === null;
  },
  get: (name) => parameters().get(name),
  all: (name) => parameters().getAll(name),

  /** Records a change that the view has made itself. A burst of typing is one step for Back. */
  set(changes, { burst = false } = {}) {
    const [names, time] = [Object.keys(changes).join(), performance.now()];
    const goesOn = burst && names === last.names && time - last.time < SAME_STEP_MS;
    history[goesOn ? "replaceState" : "pushState"]({ scrollY }, "", changed(changes));
    last = { names, time };
  },

  /** Spells out what the view shows, without a step for Back. */
  complete(changes) {
    history.replaceState(history.state ?? {}, "", changed(changes));
  },
};

export function link(view, values = {}, start = new URLSearchParams()) {
  for (const [name, value] of Object.entries(values)) {
    for (const each of [value].flat()) if (each) start.append(name, each);
  }
  return `#${view}${start.size ? "?" : ""}${start}`;
}

/** The name finds the family again when an update has given its faces other keys. */
export function familyLink(face) {
  return link("family", { name: face.family, face: face.key });
}

export function go(view, values) {
  history.pushState(null, "", link(view, values));
  showAgain();
}

export function showAgain() {
  dispatchEvent(new Event("popstate"));
}

export function restoreScroll() {
  scrollTo(0, history.state?.scrollY ?? 0);
}

function changed(changes) {
  const kept = parameters();
  for (const name in changes) kept.delete(name);
  return link(address.view || "library", changes, kept);
}

function parameters() {
  return new URLSearchParams(location.hash.split("?")[1]);
}

function saveScroll() {
  clearTimeout(saving);
  history.replaceState({ scrollY }, "");
}

history.scrollRestoration = "manual";
addEventListener("click", saveScroll, { capture: true });
addEventListener("scroll", () => {
  clearTimeout(saving);
  saving = setTimeout(saveScroll, 200);
});
addEventListener("popstate", () => {
  clearTimeout(saving);
  last = {};
});
