// Asks Python, on the server or in this browser. Aborting a request stops its work there too.
import { IS_SITE } from "./address.js";

export class Refusal extends Error {
  constructor({ message, field = null, findings = [], can_estimate: canEstimate = false, isUnanswered = false, more = null }) {
    super(message);
    Object.assign(this, { field, findings, canEstimate, isUnanswered, more });
  }
}

async function overHttp(job, body, signal, hear) {
  const response = await fetch(`/api/${job}`, { method: "POST", headers: { "content-type": "application/json" }, body, signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    lines.forEach(hear);
  }
}

const pool = IS_SITE && import("../site/opening.js").then(({ openSite }) => openSite());
const send = pool ? async (...request) => (await pool).send(...request) : overHttp;

export async function call(job, parameters, { signal, onProgress } = {}) {
  let last;
  const hear = (line) => (last = JSON.parse(line)).progress && onProgress?.(last.progress);
  // A failure is told below, as an answer that never came.
  await send(job, JSON.stringify(parameters), signal, hear).catch(() => {});
  signal?.throwIfAborted();
  if (last && "result" in last) return last.result;
  if (last?.error) throw new Refusal(last.error);
  dispatchEvent(new Event("unanswered"));
  throw new Refusal({ message: "the workbench is not answering", isUnanswered: true });
}

/** A line of requests in which only the newest matters. `ask` gives null for one that was overtaken or stopped. */
export class Latest {
  #current = new AbortController();

  constructor(signal) {
    this.ended = signal;
    signal.addEventListener("abort", () => this.stop());
  }

  stop() {
    this.#current.abort();
  }

  async ask(job, parameters, onProgress) {
    this.stop();
    if (this.ended.aborted) return null;
    const { signal } = (this.#current = new AbortController());
    try {
      return await call(job, parameters, { signal, onProgress });
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }
}
