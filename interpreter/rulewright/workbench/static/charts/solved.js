// The value that comes nearest to a chance, with those beside it. The figures come in words.
import { field, h, sentence, textBox } from "../parts/dom.js";
import { chart } from "./study.js";

/** The fields that ask for it. `name` is the box for the name, and `extras` go under that. */
export const solveFields = (name, extras, chance) => [field("Solve for", name, "", extras), field("To make the chance", textBox({ name: "chance", ...chance }))];

function table({ title, rows: [heading, ...rows], labels, bars }, target) {
  const kind = (at) => ({ class: at >= labels && "figure" });
  const track = (...children) => bars.length > 0 && h("td.track", { "aria-hidden": "true" }, children);
  const bar = (chance) => h("span.aimed", { style: { "--target": `${target * 100}%` } }, chance > 0 && h("span.bar", { style: { width: `${chance * 100}%` } }));
  const row = ([name, ...cells], number) =>
    h(
      "tr",
      { class: cells[0] === "nearest" && "nearest" },
      h("th", { scope: "row" }, name),
      cells.map((cell, at) => h("td", kind(at + 1), cell)),
      track(bar(bars[number])),
    );
  const head = h("tr", heading.map((text, at) => (text ? h("th", { scope: "col", ...kind(at) }, text) : h("td"))), track());
  const figures = h("table.exact.solved", h("thead", head), h("tbody", rows.map(row)));
  const body = h("div.scroll", { tabindex: 0, role: "group", "aria-label": `The values tried${title && `, ${title}`}` }, figures);
  return title ? chart(title, null, body, true) : body;
}

export const solvedStatus = ({ is_whole: isWhole, how }) =>
  h(isWhole ? "p.notice" : "p.banner", { role: "status" }, `${isWhole ? "" : "Not finished. "}${sentence(how)}.`);

export const solvedView = ({ summaries, tables, target, caveats }) => [
  summaries.map((summary) => h("p.summary", summary)),
  h("div.charts.paired", tables.map((one) => table(one, target))),
  caveats.map((caveat) => h("p.hint", caveat)),
];
