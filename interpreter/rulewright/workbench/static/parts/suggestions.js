// Fills a query in with values that work, and says so calmly when there are none.
import { addressOf } from "./address.js";
import { button, h, sentence } from "./dom.js";
import { rollArguments } from "./query.js";
import { Latest } from "./server.js";

export class Suggestions {
  /** The inputs that were filled in, and have been left as they were. */
  made = new Set();
  /** Settles when the query has its values. */
  ready = Promise.resolve();
  isPending = false;
  /** False if no values could be found, until the GM tries their own. */
  #works = true;
  #hadFixed = false;

  /** `source()` names the books. `onfilled` is called once the query has changed. */
  constructor(query, source, onfilled, signal) {
    Object.assign(this, { query, source, onfilled, latest: new Latest(signal) });
  }

  forget() {
    this.latest.stop();
    this.made.clear();
    [this.isPending, this.#works] = [false, true];
  }

  disown(name) {
    this.made.delete(name);
    this.#works = true;
  }

  /** What the GM has given stays, unless `afresh` and nothing works with it. */
  fill(afresh = false) {
    this.isPending = true;
    return (this.ready = this.#fill(afresh));
  }

  async #fill(afresh) {
    const { query } = this;
    const { what, inputs, constants } = rollArguments(query);
    const own = Object.entries(inputs).filter(([name]) => !this.made.has(name));
    const tries = afresh ? [own, own.filter(([name]) => !name.includes(".")), []] : [own];
    let found, fixed;
    for (fixed of tries) {
      // Whatever is wrong with the book or the question is told when the odds are asked for.
      const asked = { ...this.source(), what, constants, fixed: Object.fromEntries(fixed) };
      found = await this.latest.ask("suggest", asked).catch(() => ({ inputs, works: true }));
      if (!found) return;
      if (found.works) break;
    }
    const typedSince = [...query.inputs].filter(([name, value]) => value !== (inputs[name] ?? value.replace(/\S.*/s, "")));
    query.inputs.clear();
    for (const pair of [...Object.entries(found.inputs), ...typedSince]) query.inputs.set(...pair);
    this.made = new Set(Object.keys(found.inputs).filter((name) => ![...fixed, ...typedSince].some(([given]) => given === name)));
    [this.isPending, this.#works, this.#hadFixed] = [false, found.works, fixed.length > 0];
    this.onfilled();
  }

  /** A notice to show in place of `error`, if that is no mistake of the GM's. */
  excuse(error, stack) {
    const bar = error.findings?.find(({ code }) => code === "illegal-move");
    if (!bar && (this.#works || this.#hadFixed)) return null;
    const why = bar && h("p", `${sentence(bar.message)}.`);
    if (this.#works || this.#hadFixed) return h("div.excuse", why, button("Set it up for me", () => this.fill(true)));
    const fight = h("a", { href: addressOf("/fight", stack.map((book) => ["book", book])) }, "try it in a fight");
    return h("div.excuse", h("p", "This needs more than the form can guess. Fill in the rest yourself, or ", fight, "."), why);
  }
}
