// Talks to the server. Every error's message is fit to show.

const LOST = "The server did not answer. Check that UniMath is still running, and try again.";
const MAX_BYTES = 20_000_000;

function lost(error) {
  throw error.name === "AbortError" ? error : new Error(LOST);
}

async function checked(form) {
  const values = [...form.values()];
  if (values.reduce((bytes, value) => bytes + (value.size ?? value.length) + 200, 0) > MAX_BYTES) {
    throw new Error("That is more than the limit of 20 MB. Use a smaller file.");
  }
  for (const file of values.filter((value) => value instanceof File)) {
    await file.slice(0, 1).arrayBuffer().catch(() => {
      throw new Error(`${file.name} has been changed or moved. Choose it again.`);
    });
  }
}

export async function post(route, body, signal) {
  if (body instanceof FormData) await checked(body);
  const response = await fetch(route, { method: "POST", body, signal }).catch(lost);
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Error(typeof detail === "string" ? detail : "The server failed. Its log has the cause.");
}

/** Yields a job's events as they come, and none once it is cancelled. */
export async function* events(route, body, signal) {
  const reader = (await post(route, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(lost);
    if (done) throw new Error(LOST);
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (event.done) return;
      if (event.refusal) throw new Error(event.refusal);
      yield event;
    }
  }
}

/** A job of which only the last start matters. */
export class Job {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  async start(work, onError) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) onError(error.message);
    }
  }
}
