// How figures are written, and what the drawn charts share.
import { h, svg } from "../parts/dom.js";

const MOST_PLACES = 4;
const LEAST = 10 ** -MOST_PLACES;

/** To one decimal place, or as many as it takes to show two digits of `small`. */
function decimal(number, small) {
  const places = Math.min(MOST_PLACES, Math.max(1, 1 - Math.floor(Math.log10(small))));
  return number.toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: places });
}

/** Only what is impossible or certain reads as 0% or 100%. */
export function percent(chance) {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  const tail = Math.min(chance, 1 - chance) * 100;
  if (tail < LEAST) return chance < 0.5 ? `<${LEAST.toFixed(MOST_PLACES)}%` : `>${(100 - LEAST).toFixed(MOST_PLACES)}%`;
  return `${decimal(chance * 100, tail)}%`;
}

/** Only nothing reads as 0. */
export const figure = (number) =>
  number.toLocaleString("en", Math.abs(number) < 0.1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 2 });

export function shift(before, after) {
  const points = Math.abs(after - before) * 100;
  // Less than this is the error of a loop that was cut short.
  if (points < 1e-7) return "";
  const size = points < LEAST ? `<${LEAST.toFixed(MOST_PLACES)}` : decimal(points, points * 10);
  return `${after > before ? "▲" : "▼"} ${size}`;
}

/** Round values that cover the range. */
export function ticks(low, high) {
  const rough = (high - low || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((lead) => lead * power >= rough * 0.999);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step - 1e-9) - first);
  return Array.from({ length: count + 1 }, (_, index) => (first + index) * step);
}

export const percentTick = (chance) => `${figure(chance * 100)}%`;

/** Draws at the true width, again whenever that changes, so that text keeps its size. */
export function sized(label, height, draw) {
  const holder = h("div.plot", { style: { height: `${height}px` } });
  new ResizeObserver(([{ contentRect }]) => {
    const width = Math.floor(contentRect.width);
    if (width) holder.replaceChildren(svg("svg", { width, height, role: "img", "aria-label": label }, draw(width)));
  }).observe(holder);
  return holder;
}

export const gridLines = (values, y, left, right, write) =>
  values.map((value) => [
    svg("line.grid", { x1: left, x2: right, y1: y(value), y2: y(value) }),
    svg("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, write(value)),
  ]);

/** As many of the labels as fit. */
export function axisLabels(labels, x, room, y) {
  const short = labels.map((label) => (label.length > 18 ? `${label.slice(0, 17)}…` : label));
  const every = Math.ceil((Math.max(...short.slice(1, -1).map((label) => label.length), 2) * 7 + 10) / room);
  const fits = (label, index) => index % every === 0 && label.length * 7 <= every * room * 1.5;
  return short.map((label, index) => fits(label, index) && svg("text", { x: x(index), y, "text-anchor": "middle" }, label));
}

/** The figures behind a drawn chart. Each row is its heading and then its cells. */
export function figuresTable(headings, rows) {
  const row = ([heading, ...cells]) => h("tr", h("th", { scope: "row" }, heading), cells.map((cell) => h("td", cell)));
  const head = h("thead", h("tr", headings.map((heading) => h("th", { scope: "col" }, heading))));
  return h("details.figures", h("summary", "The figures"), h("div.scroll", { tabindex: 0 }, h("table", head, h("tbody", rows.map(row)))));
}
