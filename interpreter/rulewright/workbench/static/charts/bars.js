// A few outcomes, as a table with a bar in each row. With two series, the first is hatched.
import { h, words } from "../parts/dom.js";
import { percent, shift } from "./figures.js";

/** `notes` are said after each row's figure, and `top` is the chance that fills a row. */
export function bars(labels, series, notes = null, top = 1) {
  const isPair = series.length === 2;
  const bar = (chances, row, number) =>
    h("span.bar", { class: isPair && !number && "before", style: { width: `${(chances[row] / top) * 100}%`, "min-width": chances[row] ? "2px" : "0" } });
  const rows = labels.map((label, row) =>
    h(
      "tr",
      { class: series.every((chances) => !chances[row]) && "never" },
      h("th", { scope: "row" }, words(label)),
      h("td.track", { "aria-hidden": "true" }, series.map((chances, number) => bar(chances, row, number))),
      series.map((chances, number) => h("td.chance", { class: isPair && !number && "was" }, percent(chances[row]))),
      isPair && h("td.shift", shift(series[0][row], series[1][row])),
      notes && h("td.note", notes[row]),
    ),
  );
  const headings = ["before", "after", "points"].map((heading) => h("th", { scope: "col" }, heading));
  const isWordy = labels.some((label) => label.length > 24);
  const head = isPair && h("thead", h("tr", h("td"), h("td", { "aria-hidden": "true" }), headings));
  return h("table.bars", { class: isWordy && "wordy" }, head, h("tbody", rows));
}
