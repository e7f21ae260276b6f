// Asks the gallery's server to do a job. The page's own address carries the key.

/** Its message is for the person. It is no fault of the page's. */
export class Refusal extends Error {}

export async function request(job, values = {}) {
  const response = await fetch(`jobs/${job}`, {
    method: "POST",
    body: JSON.stringify(values),
  }).catch(() => {
    throw new Refusal("fonttag is not running: start `fonttag browse` again.");
  });
  if (response.ok) return response;
  throw new Refusal(await response.text());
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
