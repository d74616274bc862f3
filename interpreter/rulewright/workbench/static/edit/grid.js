// A table's cells, to type in or paste into. It edits `{key, columns, rows, was}` in place.
import { button, fill, h, menu, textBox, words } from "../parts/dom.js";
import { firstClick } from "../parts/once.js";

const GUESS = "work it out";
const KEYS = [["integer", "whole number"], ["number", "any number"], ["(words)", "new words"]];
const TYPES = [["integer", "whole number"], ["number", "any number"], ["pool", "dice"], ["boolean", "yes or no"], ["text", "text"]];
const [MOST_ROWS, MOST_COLUMNS] = [500, 30];

/** The second click of a double one would land on the next row's or column's button. */

/** As a spreadsheet copies them: tabs between cells, and quotes around one that holds a line break. */
function cellsIn(text) {
  const rows = [[]];
  for (const [, quoted, plain, end] of text.replace(/\r\n?/g, "\n").replace(/\n$/, "").matchAll(/(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/g)) {
    rows.at(-1).push((quoted?.replaceAll('""', '"') ?? plain).replace(/\s+/g, " ").trim());
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}

export class Grid {
  #table = h("table.cells");
  #tools = h("div.row");
  #words = h("div");
  element = h("div.stack", h("div.scroll.cells-holder", this.#table), this.#tools, this.#words);

  /**
   * The first `fixed` columns, and then the key too, are another book's.
   * `onpaste` may take a pasted text over. `onchange` is given the earlier state where cells may have been lost.
   */
  constructor(state, { fixed, ladders }, { onchange, onpaste, refuse }) {
    Object.assign(this, { state, fixed, ladders, onchange, refuse });
    this.#table.addEventListener("keydown", (event) => this.#move(event));
    this.#table.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text/plain");
      const place = this.#placeOf(event.target);
      if (!place || !/[\t\n]/.test(text.trim())) return;
      event.preventDefault();
      if (!onpaste(text)) this.#paste(cellsIn(text), ...place);
    });
    this.draw();
  }

  get isBlank() {
    return this.state.rows.flat().every((cell) => !cell.trim());
  }

  get #canWiden() {
    return !this.fixed || this.state.columns[0][0] !== "";
  }

  draw(focused) {
    const { columns, rows } = this.state;
    const head = h("tr", this.#keyHead(), columns.map((column, place) => this.#head(column, place + 1)), h("td"));
    fill(this.#table, h("thead", head), h("tbody", rows.map((row, number) => this.#row(row, number))));
    const addRow = button("Add a row", () => this.#addRow(0), "small", { disabled: rows.length >= MOST_ROWS });
    const addColumn = () => (this.#widen(), this.#changed(`column.${columns.length}`));
    fill(this.#tools, addRow, this.#canWiden && button("Add a column", addColumn, "small", { disabled: columns.length >= MOST_COLUMNS }));
    this.#listWords();
    this.#control(focused)?.focus();
  }

  #listWords() {
    const used = [...new Set([this.state.key, ...this.state.columns.map(([, type]) => type)])].filter((type) => Object.hasOwn(this.ladders, type));
    fill(this.#words, used.map((name) => h("p.hint", h("strong", words(name)), ` is one of: ${words(this.ladders[name].join(", "))}.`)));
  }

  /** Says what has been made of each type that was left to be worked out. */
  showGuesses(key, types) {
    [key, ...types].forEach((type, place) => {
      const option = this.#control(`type.${place}`)?.options[0];
      if (option?.value === "") option.text = this.isBlank ? GUESS : `${this.#label(type, place)}, it seems`;
    });
  }

  #control(name) {
    return name && this.#table.querySelector(`[name="${name}"]`);
  }

  #changed(focused, earlier) {
    this.draw(focused);
    this.onchange(earlier);
  }

  #label(type, place) {
    return (place ? TYPES : KEYS).find(([value]) => value === type)?.[1] ?? words(type);
  }

  #types(place, label, value, set) {
    if (place <= this.fixed && this.fixed) return h("small.hint", this.#label(value, place));
    const plain = [["", GUESS], ...(place ? TYPES : KEYS)];
    const odd = plain.some(([type]) => type === value) || Object.hasOwn(this.ladders, value) ? [] : [value];
    const ladders = Object.entries(this.ladders).map(([name, own]) => [name, `${words(name)}: ${words(own.slice(0, 3).join(", "))}…`]);
    const onchange = ({ target }) => (set(target.value), this.#listWords(), this.onchange());
    return menu({ name: `type.${place}`, "aria-label": label, onchange }, [...plain, ...odd, { group: "The book's words", options: ladders }], value);
  }

  #keyHead() {
    const types = this.#types(0, "What is looked up", this.state.key, (type) => (this.state.key = type));
    return h("th", { scope: "col" }, h("div", h("span.heading", "Roll or range"), types));
  }

  #head(column, place) {
    const { columns, rows } = this.state;
    const types = this.#types(place, `What column ${place} holds`, column[1], (type) => (column[1] = type));
    if (place <= this.fixed || (columns.length === 1 && !column[0])) {
      return h("th", { scope: "col" }, h("div", h("span.heading", words(column[0]) || "Result"), types));
    }
    const name = `column.${place}`;
    const oninput = ({ target }) => ((column[0] = target.value), this.onchange());
    const remove = () => {
      const earlier = structuredClone(this.state);
      columns.splice(place - 1, 1);
      rows.forEach((row) => row.splice(place, 1));
      this.#changed("cell.0.0", earlier);
    };
    const box = textBox({ name, value: column[0], placeholder: "name", "aria-label": `Name of column ${place}`, oninput });
    const remover = columns.length > 1 && button("×", firstClick(remove), "quiet.small", { "aria-label": `Remove column ${place}` });
    return h("th", { scope: "col", "data-field": name }, h("div", h("span.unseen", `Column ${place}`), h("span.heading", box, remover), types));
  }

  #row(row, number) {
    const cell = (value, place) => {
      const name = `cell.${number}.${place}`;
      const oninput = ({ target }) => ((row[place] = target.value), this.onchange());
      const heading = place ? words(this.state.columns[place - 1][0]) || "result" : "roll or range";
      const placeholder = !place && this.isBlank && ["1-3", "4-5", "6+"][number];
      return h("td", { "data-field": name }, textBox({ name, value, placeholder, "aria-label": `Row ${number + 1}, ${heading}`, oninput }));
    };
    const remove = () => {
      const [{ rows, was }, earlier] = [this.state, structuredClone(this.state)];
      [rows, was].forEach((list) => list.splice(number, 1));
      if (!rows.length) this.#lengthen();
      this.#changed(`remove.${Math.min(number, rows.length - 1)}`, earlier);
    };
    const remover = button("×", firstClick(remove), "quiet.small", { name: `remove.${number}`, "aria-label": `Remove row ${number + 1}` });
    return h("tr", row.map(cell), h("td.end", remover));
  }

  #lengthen() {
    this.state.rows.push(["", ...this.state.columns.map(() => "")]);
    this.state.was.push("");
  }

  #addRow(place) {
    this.#lengthen();
    this.#changed(`cell.${this.state.rows.length - 1}.${place}`);
  }

  #widen() {
    const { columns, rows } = this.state;
    columns[0][0] ||= "result";
    columns.push(["", ""]);
    rows.forEach((row) => row.push(""));
  }

  #placeOf(control) {
    return control.name?.match(/^cell\.(\d+)\.(\d+)$/)?.slice(1).map(Number);
  }

  #move(event) {
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
    const place = this.#placeOf(event.target);
    if (!step || !place || event.ctrlKey || event.metaKey || event.isComposing) return;
    event.preventDefault();
    const [row, column] = [place[0] + step, place[1]];
    const { rows } = this.state;
    if (event.key === "Enter" && row === rows.length && row < MOST_ROWS && rows.at(-1).some(Boolean)) return this.#addRow(0);
    // An empty row is filled in from its start.
    const next = this.#control(`cell.${row}.${event.key === "Enter" && !rows[row]?.some(Boolean) ? 0 : column}`);
    next?.focus();
    next?.select();
  }

  #paste(cells, top, left) {
    const { columns, rows } = this.state;
    const isHeading = (cell, place) => cell && words(columns[left + place - 1]?.[0] ?? "").toLowerCase() === words(cell).toLowerCase();
    if (cells.length > 1 && cells[0].some(isHeading)) cells.shift();
    const width = left + Math.max(...cells.map((row) => row.length));
    if (top + cells.length > MOST_ROWS) return this.refuse(`That would make more than ${MOST_ROWS} rows, so nothing was pasted.`);
    const widest = 1 + (this.#canWiden ? MOST_COLUMNS : columns.length);
    if (width > widest) return this.refuse("That is wider than this table can be, so nothing was pasted.");
    const earlier = structuredClone(this.state);
    while (rows.length < top + cells.length) this.#lengthen();
    while (columns.length + 1 < width) this.#widen();
    cells.forEach((row, down) => row.forEach((cell, across) => (rows[top + down][left + across] = cell)));
    return this.#changed(`cell.${top}.${left}`, earlier);
  }
}
