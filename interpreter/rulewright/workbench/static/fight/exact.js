// A fight that is worked out exactly: the controls that ask for it, and its tables. The figures come in words.
import { lines } from "../charts/lines.js";
import { chart, legend } from "../charts/study.js";
import { button, checkBox, field, h, menu, refill, sentence } from "../parts/dom.js";

/** `sampling` are the parts of the form that an exact answer has no use for. */
export function exactControls(subject, params, sampling) {
  const exact = checkBox(
    "Exact",
    { name: "exact", checked: params.has("exact") || params.has("best") },
    "Works the chances out, with no luck in them. For small fights.",
  );
  const [tick, holder] = [exact.querySelector("input"), h("div")];
  let best = params.get("best") ?? "";
  const settle = () => {
    if (!tick.checked) holder.querySelector("select").value = best = "";
    sampling.forEach((part) => (part.hidden = tick.checked));
  };
  const choose = ({ target }) => ((best = target.value), (tick.checked ||= Boolean(best)), settle());
  const draw = () => {
    // A side that is not there stays chosen, so that asking says so.
    best = subject.sides.find((side) => side.toLowerCase() === best.toLowerCase()) ?? best;
    const options = [["", "Nobody: all follow their policies"], ...new Set([...subject.sides, best].filter(Boolean))];
    refill(holder, field("Best play for", menu({ name: "best", oninput: choose }, options, best)));
  };
  tick.addEventListener("input", settle);
  subject.addEventListener("change", draw);
  draw();
  settle();
  return [exact, holder];
}

function table({ title, rows: [heading, ...rows], labels, series, across }) {
  const drawn = across ? [] : series;
  const top = title.startsWith("rounds") ? Math.max(...drawn.flatMap(({ values }) => values)) : 1;
  const bar = (row) => (one, number) =>
    row < one.values.length &&
    h(one.values[row] ? "span.bar" : "span.bar.none", { class: number < drawn.length - 1 && "before", style: { width: `${(one.values[row] / top) * 100}%` } });
  const kind = (at) => ({ class: at >= labels && "figure" });
  const row = ([name, ...cells], number) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      cells.map((cell, at) => h("td", kind(at + 1), cell)),
      !across && h("td.track", { "aria-hidden": "true" }, drawn.map(bar(number))),
    );
  const head = h(
    "tr",
    heading.map((text, at) => h("th", { scope: "col", ...kind(at) }, text)),
    !across && h("td.track", { "aria-hidden": "true" }),
  );
  const body = h("table.exact", h("thead", head), h("tbody", rows.map(row)));
  return h("div.scroll", { tabindex: 0, role: "group", "aria-label": `${sentence(title)}: the figures` }, body);
}

function panel(found) {
  const { title, across, series, are_chances: areChances, footer } = found;
  const before = (name) => series.find((one) => one.is_before && one.name === name)?.values;
  const each = series.filter((one) => !one.is_before).map(({ name, values }) => ({ name: name || "after", values, before: before(name) }));
  const [plot] = across ? lines(title, across, each, areChances) : [];
  const keys = !across && each.length > 1 && each.map(({ name }, at) => h("span.key", h("span.swatch", { class: !at && "before" }), name));
  return chart(title, keys && h("span.legend", keys), [plot, table(found), footer && h("p.hint", sentence(footer))], true);
}

/** What is said above the results. `sample` asks the same question of sampling. */
export function exactStatus({ is_settled: isSettled, is_whole: isWhole, how, shortfall }, sample) {
  if (isSettled && isWhole) return h("p.notice", { role: "status" }, `${sentence(how)}.`);
  return h("p.banner", h("span", { role: "status" }, shortfall), button("Sample it instead", sample, "small"));
}

export function exactView({ summary, notes, books, is_varied: isVaried, hints, panels }) {
  const [first, ...rest] = panels.map(panel);
  const advice = hints && chart(hints[0], null, h("ol.advice", hints[1].map((hint) => h("li", hint))), true);
  return [
    summary && h("p.summary", summary),
    notes.map((note) => h("p.notice.reading", `Note: ${note}`)),
    books.length > 0 && legend(books, isVaried),
    h("div.charts.paired", first, advice, rest),
  ];
}
