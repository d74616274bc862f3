// The odds of a form's query: what to chart, the work in progress, and the charts.
import { solveFields, solvedView } from "../charts/solved.js";
import { studyView } from "../charts/study.js";
import { button, checkBox, count, field, fill, h, menu, refill, sentence, textBox, words, working } from "./dom.js";
import { clearErrors, errorBox, placeErrors } from "./errors.js";
import { suggesting } from "./query-form.js";
import { oddsArguments } from "./query.js";
import { Latest } from "./server.js";

const USUAL_CHANCE = "50%";

/** Runs one odds job at a time. The last charts stay, dimmed, until there are new ones. */
export class OddsOutput {
  #status = h("div.status", { role: "status" });
  #charts = h("div.charts-holder");
  #choices = {};
  /** May give a calm notice to show in place of an error. */
  excuse = () => null;
  element = h("div.odds-output", this.#status, this.#charts);

  /** Errors are shown in the fields under `root()`. An estimate is made from this many `rolls`. */
  constructor(root, signal, rolls = 10_000) {
    this.rolls = rolls;
    this.root = root;
    this.latest = new Latest(signal);
  }

  /** Sets the charts aside, and says why. */
  hold(...message) {
    this.latest.stop();
    this.element.ariaBusy = "false";
    this.#charts.classList.add("stale");
    this.#charts.inert = true;
    fill(this.#status, message);
  }

  /** For when the charts are of something else altogether. */
  clear(...message) {
    fill(this.#charts);
    this.hold(...message);
  }

  /** `parameters` is a function, which may throw. */
  async run(job, parameters, sample = null) {
    const estimate = button(`Estimate from ${count(this.rolls)} rolls`, () => this.run(job, parameters, this.rolls));
    const again = button("Try again", () => this.run(job, parameters, sample));
    const stop = button("Stop", () => (this.hold(h("p.notice", "Stopped.", again, !sample && estimate)), again.focus()));
    const doing = h("span", "Working out the odds…");
    this.hold(working(doing, stop, !sample && estimate));
    this.element.ariaBusy = "true";
    const onProgress = ({ what, done, total }) => (doing.textContent = total ? `Working out ${done + 1} of ${total}…` : `Working out ${what}…`);
    try {
      const study = await this.latest.ask(job, { ...parameters(), sample }, onProgress);
      if (!study) return;
      clearErrors(this.root());
      this.hold(...study.notes.map((note) => h("p.notice.reading", `Note: ${note}`)));
      refill(this.#charts, study.is_solved ? [h("p.hint", `${sentence(study.how)}.`), solvedView(study)] : studyView(study, this.#choices)).classList.remove("stale");
      this.#charts.inert = false;
    } catch (error) {
      const excuse = this.excuse(error);
      if (excuse) {
        clearErrors(this.root());
        this.clear(excuse);
      } else if (error.canEstimate && !sample) {
        // Nothing that was typed is wrong, so no field is marked.
        clearErrors(this.root());
        const why = h("details.fold", h("summary", "Why"), errorBox(error));
        this.hold(h("p.notice", "This is too much to work out exactly.", estimate), why);
      } else this.hold(placeErrors(this.root(), error) ?? h("p.notice", "Mend the marked field to see the odds."));
    }
  }
}

/** A first range to vary an input over, around its value. */
function rangeFor(input, value) {
  if (input?.choices.length) return input.choices.slice(0, 12).join(",");
  if (input?.type === "boolean" || ["true", "false"].includes(value)) return "false,true";
  const [, count, rest] = value.match(/^(-?\d+)(.*)$/) ?? [];
  if (!count) return value;
  const step = Math.max(1, Math.round(Math.abs(count) / 6));
  const least = Math.max(/^-?\d+$/.test(input?.min) ? Number(input.min) : -Infinity, rest ? 1 : Math.min(0, count));
  const low = Math.max(least, count - 3 * step);
  const high = Math.min(/^-?\d+$/.test(input?.max) ? Number(input.max) : Infinity, low + 6 * step);
  if (!rest) return `${low}..${high}${step > 1 ? `:${step}` : ""}`;
  return Array.from({ length: 6 }, (_, index) => `${low + index * step}${rest}`).join(",");
}

/** The fields that say what to chart, for the rule that `form` shows. */
export function oddsControls(form) {
  const { query, rule, outline } = form;
  const setter = (name) => (event) => {
    query[name] = event.target.value;
    form.onchange();
  };
  const victim = rule?.section === "maneuvers" && rule.inputs.find(({ name, type }) => type === "fighter" && name !== "actor");
  const out = victim ? `${victim.name}.out` : null;
  const oninput = (event) => (dropping && (dropping.querySelector("input").checked = event.target.value === out), setter("of")(event));
  const [of, list] = suggesting({ name: "of", value: query.of, placeholder: "the whole result", oninput }, [
    ...new Set([...(out ? [out] : []), ...(rule?.fields ?? []), ...(rule?.steps ?? [])]),
  ]);
  const askWhetherOut = ({ target }) => ((query.of = of.value = target.checked ? out : ""), form.onchange());
  const dropping = out && checkBox(`Will the ${words(victim.name)} be out?`, { name: "drop", checked: query.of === out, onchange: askWhetherOut });
  const given = textBox({ name: "given", value: query.given, placeholder: "anything", oninput: setter("given") });
  const over = textBox({ name: "over", value: query.over, placeholder: "1..9", disabled: !query.vary, oninput: setter("over") });
  const onchange = ({ target }) => {
    const input = rule?.inputs.find(({ name }) => name === target.value);
    const now = input ? query.inputs.get(input.name) || input.default : query.constants.get(target.value) || outline.constants[target.value];
    query.vary = target.value;
    query.over = over.value = query.vary && rangeFor(input, now ?? "");
    over.disabled = !query.vary;
    form.onchange();
  };
  const varied = [
    ["", "nothing"],
    { group: "Inputs", options: rule?.inputs.map(({ name }) => name) ?? [] },
    { group: "Constants", options: Object.keys(outline.constants) },
  ];
  const solvable = [...(rule?.inputs.map(({ name }) => name) ?? []), ...query.inputs.keys(), ...Object.keys(outline.constants)];
  const solve = suggesting({ name: "solve", value: query.solve, placeholder: "nothing", oninput: setter("solve") }, [...new Set(solvable)]);
  return [
    dropping,
    h("div.pair", field("Odds of", of, "", list), field("Given that", given)),
    h("div.pair", field("Vary", menu({ name: "vary", onchange }, varied, query.vary)), field("Over", over)),
    h("div.pair", solveFields(...solve, { value: query.chance, placeholder: USUAL_CHANCE, oninput: setter("chance") })),
  ];
}

/** Charts what `form` asks, once it has been filled in. */
export function chartForm(output, form) {
  if (!form.suggestions.isPending) return output.run(form.query.solve.trim() ? "solve" : "odds", () => oddsRequest(form));
  output.hold(working("Filling the form in…"));
  output.element.ariaBusy = "true";
}

function oddsRequest(form) {
  const { vary, solve, chance } = form.query;
  form.checkFilled(vary, solve.split("=")[0].trim());
  return { ...form.source(), ...oddsArguments(form.query), ...(solve.trim() && { solve, chance: chance.trim() || USUAL_CHANCE }) };
}
