// Simulate: plays an encounter, a saved fight or a day many times, and charts the results as they come.
import { solveFields, solvedStatus, solvedView } from "../charts/solved.js";
import { placeFault } from "../encounter/lineup.js";
import { addressOf, go, note } from "../parts/address.js";
import { button, card, checkBox, count, field, fill, form, h, refill, sentence, textBox, working } from "../parts/dom.js";
import { clearErrors, errorBox } from "../parts/errors.js";
import { Latest, Refusal, call } from "../parts/server.js";
import { onFiles, shelf } from "../parts/shelf.js";
import { keptInTab } from "../parts/storage.js";
import { exactControls, exactStatus, exactView } from "./exact.js";
import { resultsView } from "./results.js";
import { Subject } from "./subject.js";

const ASKED = ["runs", "compare", "vary", "over", "of", "exact", "best", "solve", "chance"];
const [USUAL_RUNS, RUNS_OF_A_SEARCH] = ["1000", "10000"];
const MOST_KEPT = 8;

export async function show(main, params, signal) {
  const subject = new Subject(params, signal);
  const waiting = main.appendChild(h("div.page", subject.chooser(), working("Opening it…")));
  await subject.open().catch((error) => (waiting.lastChild.remove(), Promise.reject(error)));
  if (signal.aborted) return;
  const view = new Simulation(subject, params, signal);
  waiting.replaceWith(view.element);
  if (params.has("go")) view.run();
}

function playedStatus({ is_whole: isWhole, runs, asked, noun, start, seed }) {
  const status = { role: "status" };
  if (isWhole) return h("p.notice", status, `Played ${count(runs)} ${noun}s${start && `, ${start.replaceAll("_", " ")}`}, seed ${seed}.`);
  return h("p.banner", status, `Not finished. Stopped after ${count(runs)} of ${count(asked)} ${noun}s, so these figures settle nothing.`);
}

class Simulation {
  #parts = Object.fromEntries(["status", "change", "trouble"].map((name) => [name, h("div.stack")]));
  #results = h("div.charts-holder");
  #submit = h("button.primary", "Simulate");
  /** What is shown: the results, and what they are the answer to. */
  #last = null;
  #isRunning = false;

  constructor(subject, params, signal) {
    const { status, change, trouble } = this.#parts;
    Object.assign(this, { subject, signal, latest: new Latest(signal), marking: new Latest(signal) });
    const box = (name, attributes) => textBox({ name, value: params.get(name) ?? "", ...attributes });
    const names = h("datalist", { id: "variables" });
    const named = (name) =>
      box(name, {
        placeholder: "nothing",
        list: names.id,
        onfocus: () =>
          fill(
            names,
            subject.variables.map((value) => h("option", { value })),
          ),
      });
    const [vary, solve] = [named("vary"), named("solve")];
    const measure = h("div.wide", field("Also measure", box("of", { placeholder: "a formula over the final state" })));
    const runs = field("Fights", box("runs", { value: params.get("runs") ?? USUAL_RUNS, inputmode: "numeric" }));
    // A search plays only as many as it needs, so it is allowed more.
    const allow = () => {
      const [label, number] = runs.children;
      const [other, usual] = solve.value.trim() ? [USUAL_RUNS, RUNS_OF_A_SEARCH] : [RUNS_OF_A_SEARCH, USUAL_RUNS];
      const text = solve.value.trim() ? "Fights, at most" : "Fights";
      if (label.textContent !== text && number.value === other) number.value = usual;
      label.textContent = text;
    };
    solve.addEventListener("input", allow);
    allow();
    const more = h(
      "div.fields",
      solveFields(solve, h("small.hint", "A fighter to have more or fewer of, a field or a constant."), { value: params.get("chance") ?? "", placeholder: "even" }),
      field("Vary", vary, "A constant, or a fighter to have more of.", names),
      field("Over", box("over", { placeholder: "1..6" })),
      measure,
    );
    this.form = form(
      "card.asking",
      () => this.run(),
      subject.element,
      trouble,
      h("div.stack.ruled", exactControls(subject, params, [runs, measure]), runs),
      h(
        "div",
        { "data-field": "compare" },
        checkBox(
          "Compare with the rules underneath",
          { name: "compare", checked: params.has("compare") },
          "With and without the top book.",
        ),
      ),
      h("details.fold", { open: ["vary", "of", "solve"].some((name) => params.has(name)) }, h("summary", "Balance it"), more),
      h("div.actions", this.#submit),
    );
    this.form.noValidate = true;
    this.element = h(
      "div.page.roll-page.simulate-page",
      h("h1.unseen", "Simulate"),
      this.form,
      card("Results", null, change, status, this.#results),
    );
    this.form.addEventListener("input", ({ target }) => ASKED.includes(target.name) && (this.#note(), this.#judge(false)));
    subject.addEventListener("change", () => (this.#note(), this.#showTrouble(), this.#judge()));
    onFiles(
      () => true,
      () => this.#judge(),
      signal,
    );
    this.#note();
    this.#last = this.#kept().find(({ key }) => key === subject.key) ?? null;
    if (this.#last) this.#draw();
    this.#finish();
  }

  get #typed() {
    const typed = new FormData(this.form);
    return Object.fromEntries(ASKED.map((name) => [name, typed.get(name)?.trim() ?? ""]));
  }

  #note() {
    note([...this.subject.pairs, ...Object.entries(this.#typed).filter(([name, value]) => `${name} ${value}` !== "runs 1000")]);
  }

  #showTrouble() {
    clearErrors(this.subject.element);
    fill(this.#parts.trouble, this.subject.trouble && placeFault(this.subject.element, this.subject.trouble));
  }

  #kept() {
    return keptInTab.get(`results ${shelf.listing.folder}`) ?? [];
  }

  #keep(last) {
    this.#last = last;
    keptInTab.set(`results ${shelf.listing.folder}`, [last, ...this.#kept().filter(({ key }) => key !== last.key)].slice(0, MOST_KEPT));
    this.#draw();
  }

  #draw() {
    const { found, subject } = this.#last;
    let isOpening = false;
    const open = async (run) => {
      if (isOpening) return;
      isOpening = true;
      if (this.#isRunning) this.#stop();
      try {
        const { file } = await call("replay", { subject, mark: found.mark, seed: found.seed, run }, { signal: this.signal });
        go(addressOf("/fight", [["file", file]]));
      } catch (error) {
        fill(this.#parts.change, errorBox(error));
        isOpening = false;
      }
    };
    refill(this.#results, (found.is_solved ? solvedView : found.is_exact ? exactView : resultsView)(found, open)).classList.remove("stale");
  }

  /** Says so if the results are no longer those of what the form and the files now hold. */
  async #judge(readsFiles = true) {
    const last = this.#last;
    if (!last || this.#isRunning) return;
    if (readsFiles) {
      const mark = await this.marking.ask("study-mark", { subject: this.subject.value }).catch(() => "");
      if (mark === null || last !== this.#last || this.#isRunning) return;
      this.isOld = mark !== last.found.mark;
    }
    const isOther = JSON.stringify(this.#typed) !== JSON.stringify(last.typed);
    const why = this.isOld
      ? "The fight or its files have changed since these results."
      : isOther && "These results answer an earlier question.";
    fill(this.#parts.change, why && h("p.banner", { role: "status" }, `${why} Simulate again to renew them.`));
  }

  #sample() {
    if (this.form.elements.exact.checked) this.form.elements.exact.click();
    this.#submit.focus();
    this.run();
  }

  #finish() {
    this.#isRunning = false;
    const found = this.#last?.found;
    const told = found && (found.is_solved ? solvedStatus : found.is_exact ? exactStatus : playedStatus)(found, () => this.#sample());
    fill(this.#parts.status, told ?? h("p.doc", "The computer plays every side by the book's policies, and counts how the fights end."));
    this.#results.classList.remove("stale");
    this.#judge();
  }

  #stop() {
    this.latest.stop();
    this.#finish();
    if (this.#last?.started !== this.started)
      this.#parts.status.prepend(
        h("p.notice", `Stopped before any fight was counted.${this.#last ? " These are the earlier results." : ""}`),
      );
    this.#submit.focus();
  }

  async run() {
    const { status, change } = this.#parts;
    const [meter, played] = [h("progress", { "aria-label": "Fights played" }), h("span", "Setting up…")];
    const [typed, subject] = [this.#typed, structuredClone(this.subject.value)];
    const about = { key: this.subject.key, typed, subject, started: (this.started = Date.now()) };
    const onProgress = ({ what, done, total, partial }) => {
      if (!total) return;
      Object.assign(meter, { max: total, value: done });
      played.textContent = sentence(what) || `${count(done)} of ${count(total)}`;
      if (partial) this.#keep({ ...about, found: partial });
    };
    clearErrors(this.element);
    this.marking.stop();
    this.#isRunning = true;
    this.#results.classList.add("stale");
    fill(change);
    fill(
      status,
      h(
        "p.working",
        meter,
        played,
        button("Stop", () => this.#stop()),
      ),
    );
    try {
      const runs = typed.runs.replaceAll(/[, ]/g, "");
      if (!typed.exact && !/^[1-9]\d{0,8}$/.test(runs)) throw new Refusal({ message: "give a whole number, from 1 up", field: "runs" });
      const asked = {
        ...(typed.exact ? { best: typed.best || null } : { runs: Number(runs), of: typed.of || null }),
        compare: Boolean(typed.compare),
        vary: typed.vary || null,
        over: typed.over,
      };
      const search = typed.solve && { solve: typed.solve, chance: typed.chance, exact: Boolean(typed.exact) };
      if (typed.chance && !search) throw new Refusal({ message: "say what to change, to reach that chance", field: "solve" });
      const found = await this.latest.ask(search ? "solve-fight" : typed.exact ? "exact" : "simulate", { subject, ...asked, ...search }, onProgress);
      if (!found) return;
      this.#keep({ ...about, found });
      this.#finish();
    } catch (error) {
      this.latest.stop();
      this.#finish();
      status.prepend(placeFault(this.form, error) ?? h("p.notice", "Mend the marked field."));
      if (error.isUnanswered) shelf.addEventListener("back", () => this.#isRunning || this.run(), { once: true, signal: this.signal });
    }
  }
}
