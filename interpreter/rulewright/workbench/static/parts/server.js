// Asks the server. Aborting a request stops its work there too.

export class Refusal extends Error {
  constructor({ message, field = null, findings = [], can_estimate: canEstimate = false }) {
    super(message);
    Object.assign(this, { field, findings, canEstimate });
  }
}

export async function call(job, parameters, { signal, onProgress } = {}) {
  const headers = { "content-type": "application/json" };
  let last;
  try {
    const response = await fetch(`/api/${job}`, { method: "POST", headers, body: JSON.stringify(parameters), signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop();
      for (last of lines.map((line) => JSON.parse(line))) if (last.progress) onProgress?.(last.progress);
    }
  } catch {
    // It is told below, as an answer that never came.
  }
  signal?.throwIfAborted();
  if (last && "result" in last) return last.result;
  throw new Refusal(last?.error ?? { message: "the workbench is not answering" });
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
