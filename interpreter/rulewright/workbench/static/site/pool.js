// Shares the page's jobs among workers. One is enough, until a job has to wait behind long work.
import { allStamps } from "./store.js";
import { Broken, PythonWorker } from "./worker.js";

const MOST_WORKERS = 3;
const PATIENCE_MILLISECONDS = 1000;
const NO_ANSWER = "the work ended without an answer; it needed more than this browser allows, in memory or in depth";

export class Pool {
  #workers = new Set();
  #idle = [];
  #waiting = [];
  /** The workers whose jobs have told of their progress. Any other will soon be free. */
  #inLongWork = new Set();
  #listed = null;

  constructor(manifest) {
    this.manifest = manifest;
  }

  async addWorker(onLoading) {
    const worker = new PythonWorker(this.manifest, onLoading);
    this.#workers.add(worker);
    try {
      await worker.ready;
    } finally {
      this.#release(worker);
    }
  }

  /** As the server's transport: it `hear`s each line of the answer. */
  async send(job, parameters, signal, hear) {
    // The page asks for this every second, and it changes only with the files.
    const stamps = job === "listing" && JSON.stringify([...(await allStamps())]);
    if (stamps && this.#listed?.stamps === stamps) return hear(this.#listed.answer);
    const stopped = new Promise((resolve) => signal?.addEventListener("abort", () => resolve(null), { once: true }));
    const answer = await Promise.race([stopped, this.#run(job, parameters, signal, hear)]);
    if (stamps && answer?.startsWith('{"result"')) this.#listed = { stamps, answer };
    return answer && hear(answer);
  }

  async #run(job, parameters, signal, hear) {
    let worker;
    try {
      worker = await this.#take(signal);
      if (signal?.aborted) return null;
      return await worker.run(job, parameters, signal, (line) => (this.#inLongWork.add(worker), signal?.aborted || hear(line)));
    } catch (error) {
      return JSON.stringify({ error: { message: error instanceof Broken && worker ? NO_ANSWER : error.message } });
    } finally {
      if (worker) this.#release(worker);
    }
  }

  async #take(signal) {
    // The oldest has the most books in memory.
    const free = [...this.#workers].find((worker) => this.#idle.includes(worker));
    if (free) return this.#idle.splice(this.#idle.indexOf(free), 1)[0];
    const { promise, ...turn } = Promise.withResolvers();
    this.#waiting.push(turn);
    const consider = () => {
      const isBlocked = this.#inLongWork.size === this.#workers.size && this.#workers.size < MOST_WORKERS;
      if (!isBlocked || signal?.aborted) return;
      this.addWorker().catch((error) => {
        if (!this.#workers.size) for (const one of this.#waiting.splice(0)) one.reject(new Error(`Python could not be started again (${error.message})`));
      });
    };
    const timer = setInterval(consider, PATIENCE_MILLISECONDS);
    return promise.finally(() => clearInterval(timer));
  }

  #release(worker) {
    this.#inLongWork.delete(worker);
    if (worker.isEnded) this.#workers.delete(worker);
    else if (this.#waiting.length) this.#waiting.shift().resolve(worker);
    else this.#idle.push(worker);
  }
}
