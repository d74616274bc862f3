// The page's hold on one worker. A job counts only once what it wrote is in the store, so a worker can be ended at any time.
import { changedSince, commit, SITE_PATH } from "./store.js";

const SCRIPT = new URL("python.js", import.meta.url).href;
const policy = globalThis.trustedTypes?.createPolicy("worker", { createScriptURL: () => SCRIPT });

/** How long work that was called off has to stop by itself, which keeps the books that it has loaded. */
const GRACE_MILLISECONDS = 20_000;
const NO_ROOM = "this browser has no room to keep that, so nothing was changed; download your files, and delete some old fights";

export class Broken extends Error {}

export class PythonWorker {
  /** The stamps of the files that it holds. */
  #known = new Map();
  #worker = new Worker(policy?.createScriptURL("") ?? SCRIPT, { type: "module" });
  #fail;
  isEnded = false;

  constructor(manifest, onLoading = () => {}) {
    const { pyodide, start } = manifest;
    this.ready = this.#exchange({ site: location.href, sitePath: SITE_PATH, pyodide, start }, ({ loading }) => onLoading(loading));
  }

  end(why = "stopped", isDownload = false) {
    this.isEnded = true;
    this.#worker.terminate();
    this.#fail(Object.assign(new Broken(why), { isDownload }));
  }

  /** Gives the job's last line, and `hear`s those before it. Throws `Broken` if the worker ends first. */
  async run(job, parameters, signal, hear) {
    const token = URL.createObjectURL(new Blob());
    let grace;
    const callOff = () => {
      URL.revokeObjectURL(token);
      grace = setTimeout(() => this.end(), GRACE_MILLISECONDS);
    };
    signal?.addEventListener("abort", callOff);
    try {
      for (;;) {
        const changes = await changedSince(this.#known);
        for (const { name, stamp } of changes) stamp ? this.#known.set(name, stamp) : this.#known.delete(name);
        const done = await this.#exchange({ job, parameters, changes, token }, ({ line }) => hear(line));
        // If another tab wrote first, the job is done again, and meets that as it would on a disk.
        if (!done.changes.length || (await this.#keep(done.changes))) return done.answer;
      }
    } catch (error) {
      throw error.name === "QuotaExceededError" ? new Error(NO_ROOM) : error;
    } finally {
      signal?.removeEventListener("abort", callOff);
      clearTimeout(grace);
      URL.revokeObjectURL(token);
    }
  }

  async #keep(changes) {
    try {
      return await commit(changes, this.#known);
    } finally {
      // Kept or not, they are then taken from the store again.
      for (const { name } of changes) this.#known.set(name, -1);
    }
  }

  #exchange(message, hear) {
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      if (this.isEnded) this.end();
      this.#worker.onerror = (event) => this.end(event.message ?? "the page's own files could not be fetched", !event.message);
      this.#worker.onmessage = ({ data }) => {
        if (data.failed) this.end(data.failed, data.isDownload);
        else if (data.ready || data.answer) resolve(data);
        else hear(data);
      };
      this.#worker.postMessage(message);
    });
  }
}
