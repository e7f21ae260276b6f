// Asks the gallery's server to do a job. The page's own address carries the key.

export async function request(job, values = {}) {
  const response = await fetch(`jobs/${job}`, { method: "POST", body: JSON.stringify(values) }).catch(() => {
    throw new Error("fonttag is not running: start `fonttag browse` again.");
  });
  if (response.ok) return response;
  throw Object.assign(new Error(await response.text()), { status: response.status });
}

export async function ask(job, values) {
  return (await request(job, values)).json();
}

/** Makes a function run once at a time. Of the calls that come meanwhile, the last is kept. */
export function inTurn(work) {
  let running = false;
  let waiting = false;
  return async function run() {
    waiting = running;
    if (running) return;
    running = true;
    try {
      await work(() => waiting);
    } finally {
      running = false;
      if (waiting) run();
    }
  };
}
