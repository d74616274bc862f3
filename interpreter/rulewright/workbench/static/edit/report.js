// What the draft changes, reaches and misses: the report that `compare` prints without a rule.
import { checkBox, fill, h, working } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { Latest } from "../parts/server.js";

export class Report {
  #body = h("div.stack.report", { "aria-label": "The report", role: "region" });
  #inFull = checkBox("List everything", { onchange: () => this.#draw() });
  /** A draft that has yet to be reported on. */
  #due = null;
  #found = null;
  element = h("div.stack", this.#body, this.#inFull);

  constructor(signal) {
    this.latest = new Latest(signal);
    this.hold("Reading the book…");
  }

  hold(why) {
    this.latest.stop();
    [this.#due, this.#found, this.#inFull.hidden] = [null, null, true];
    fill(this.#body, h("p.doc", why)).classList.remove("outdated");
  }

  follow(draft) {
    this.#due = draft;
    this.refresh();
  }

  /** It runs all the examples, so it is made only while it can be seen. */
  async refresh() {
    const draft = this.#due;
    if (!draft || this.element.hidden) return;
    this.#due = null;
    if (this.#found) this.#body.classList.add("outdated");
    else fill(this.#body, working("Trying the examples…"));
    try {
      const found = await this.latest.ask("changes", draft);
      if (!found) return;
      this.#found = found;
      this.#draw();
    } catch (error) {
      this.hold("");
      fill(this.#body, errorBox(error));
    }
  }

  #draw() {
    const passage = ({ title, rows, note }) => {
      if (!rows.length) return h("p.doc", title);
      const table = h("table.parts", h("tbody", rows.map((cells) => h("tr", cells.map((cell) => h("td", cell))))));
      return h("section", h("h3", title), table, note && h("p.hint", note));
    };
    this.#inFull.hidden = false;
    fill(this.#body, this.#found[this.#inFull.control.checked ? "full" : "brief"].map(passage)).classList.remove("outdated");
  }
}
