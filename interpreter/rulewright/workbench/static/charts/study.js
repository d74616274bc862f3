// Picks a chart for each field of an answer about odds.
import { h, refill, segments, words } from "../parts/dom.js";
import { bars } from "./bars.js";
import { columns } from "./columns.js";
import { figure } from "./figures.js";
import { lines } from "./lines.js";

const MOST_BARS = 10;
const VIEWS = [["exactly", "Exactly"], ["at least", "At least"], ["at most", "At most"]];

export const chart = (title, aside, body, isWide) =>
  h("figure.chart", { class: isWide && "wide" }, h("figcaption", h("h3", title), aside && h("span", aside)), body);

function plain(title, field, view) {
  const [labels, [series]] = [field.labels[view], field.chances[view]];
  const aside = [view !== "exactly" && view, field.means && `mean ${field.means[0].map(figure).join(" → ")}`].filter(Boolean).join(" · ");
  if (field.kind === "number" && labels.length > MOST_BARS) return chart(title, aside, columns(title, labels, series), true);
  return chart(title, aside, bars(labels, series, null, field.kind === "boolean" ? 1 : Math.max(...series.flat())), labels.some((label) => label.length > 24));
}

function varied(title, field, view, across) {
  const line = (name, cases, read) => ({
    name,
    values: cases.map((books) => read(books.at(-1))),
    before: cases[0].length > 1 && cases.map((books) => read(books[0])),
  });
  if (field.means && view === "exactly") {
    return chart(title, "mean", lines(title, across, [line("mean", field.means, (mean) => mean)], false), true);
  }
  const all = field.labels[view].map((label, row) => line(words(label), field.chances[view], (chances) => chances[row]));
  const moves = ({ values, before }) => [...values, ...(before || [])].some((chance) => chance > 0 && (chance < 1 || view === "exactly"));
  const series = field.kind === "boolean" ? all.slice(1) : all.some(moves) ? all.filter(moves) : all;
  return chart(title, view === "exactly" ? "chance" : `chance of ${view}`, lines(title, across, series, true), true);
}

const titleOf = (study, field) => words(field.name || study.subject);

export function fieldChart(study, field, wanted) {
  const view = field.labels[wanted] ? wanted : "exactly";
  return study.varied ? varied(titleOf(study, field), field, view, study.varied) : plain(titleOf(study, field), field, view);
}

export function legend([before, after], isVaried) {
  const key = (style, text) => h("span.key", h(`span.swatch.${style}`, { class: isVaried && "stroke" }), text);
  return h("p.legend", key("before", `before: ${before}`), key("after", `after: ${after}`));
}

/** `choices` remembers how the reader likes to see it. */
export function studyView(study, choices) {
  const moving = study.fields.filter((field) => field.always === null);
  const fixed = study.fields.filter((field) => field.always !== null);
  const isShifted = (field) => field.chances.exactly.some((books) => books[0].some((chance, row) => Math.abs(chance - books.at(-1)[row]) > 1e-9));
  // Beside what a house rule shifts, what it leaves alone is folded away.
  const unshifted = moving.some(isShifted) ? moving.filter((field) => !isShifted(field)) : [];
  const [charts, folded] = [h("div.charts", { class: study.books.length > 0 && "paired" }), h("div.charts.paired")];
  const chartsOf = (fields) => fields.map((field) => fieldChart(study, field, choices.view));
  const draw = () => {
    refill(charts, chartsOf(moving.filter((field) => !unshifted.includes(field))));
    refill(folded, chartsOf(unshifted));
  };
  draw();
  const choose = (view) => ((choices.view = view), draw());
  return [
    study.summary && h("p.summary", study.summary),
    moving.length > 0 &&
      h(
        "div.chart-tools",
        moving.some((field) => field.labels["at least"]) && segments("Chance of", VIEWS, choices.view ?? "exactly", choose),
        study.books.length > 0 && legend(study.books, study.varied),
      ),
    charts,
    unshifted.length > 0 && h("details.fold", h("summary", "Unchanged", h("span.count", unshifted.map((field) => titleOf(study, field)).join(", "))), folded),
    fixed.length > 0 && h("p.always", study.is_estimate ? "In every roll: " : "Always: ", fixed.map((field, index) => [index > 0 && ", ", `${titleOf(study, field)} `, h("strong", words(field.always))])),
    study.caveats.map((caveat) => h("p.hint", caveat)),
  ];
}
