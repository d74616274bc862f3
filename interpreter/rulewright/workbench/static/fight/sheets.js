// A fighter's sheet, on which the GM may change anything. A value is set as soon as its box is left.
import { button, checkBox, dialog, fill, form, h, menu, newId, prose, refill, sentence, textBox, words } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";

/** One field. `show` brings it up to date, unless it holds something that was typed and has not been taken. */
function fieldRow(table, owner, field) {
  const { name, doc, derived, words: listed, sheet } = field;
  const label = h("span", field.label, doc && h("small.hint", prose(doc)));
  if (derived) {
    const value = h("span.derived");
    return { field, element: h("div.sheet-row", label, value), show: (now) => (value.textContent = now), settle: async () => true };
  }
  const attributes = { name, "aria-label": field.label, onchange: () => settle() };
  const entries = sheet && table.board.gear[sheet]?.length > 0 && h("datalist", { id: newId() }, table.board.gear[sheet].map((value) => h("option", { value })));
  const box = listed ? menu(attributes, listed.map((word) => [word, words(word)])) : textBox({ ...attributes, list: entries?.id });
  const note = h("div.row.note", { role: "status" });
  const element = form("sheet-row", () => settle(), label, box, entries, note);
  const reading = ([words, text]) => button(words, () => ((box.value = text), box.focus(), settle()), "small");
  element.refuse = (error) => (error.more ? fill(note, sentence(error.message), error.more.readings.map(reading)) : element.append(errorBox(error)));
  let [stored, sent, saving] = [null, null, null];
  const show = (now) => {
    if (stored === null || box.value === stored) box.value = now;
    stored = now;
  };
  /** Whether the fight holds what the box does. Enter, and then leaving the box, set a formula such as `value - 2` only once. */
  const settle = async () => {
    if (sent === box.value) return saving;
    element.querySelector(":scope > .error")?.remove();
    box.ariaInvalid = null;
    if (box.value === stored) return true;
    fill(note);
    const [typed, was] = [(sent = box.value), stored];
    saving = table.step("set", [`${owner}.${name}`, typed], element);
    const isSet = await saving;
    if (sent === typed) sent = null;
    if (isSet && stored !== typed.trim()) fill(note, stored === was ? `Still ${was}.` : `Was ${was}, now ${stored}.`);
    if (isSet && box.value === typed) box.value = stored;
    box.ariaInvalid = isSet ? null : "true";
    return isSet;
  };
  return { field, element, show, settle, box };
}

export function openSheet(table, name) {
  const sheetNow = () => [...table.board.fighters, table.board.state].find((sheet) => sheet.name === name);
  const isFighter = sheetNow() !== table.board.state;
  const stepping = (style, move, words, ...children) => {
    const made = form(style, () => table.step(move, words(), made), children);
    return made;
  };
  // A row's place is settled when it is first drawn, so that it does not jump when it is set.
  const rank = ({ notable, derived }) => (notable ? 0 : derived ? 2 : 1);
  const list = h("div.sheet");
  let rows = [];
  const search = h("input", { type: "search", "aria-label": "Find a field", placeholder: "Find a field", oninput: () => sift() });
  const all = checkBox("Book-keeping fields", { name: "all", onchange: () => sift() });
  const sift = () => {
    const term = words(search.value.trim().toLowerCase());
    for (const { field, element } of rows) element.hidden = term ? !field.label.toLowerCase().includes(term) : field.quiet && !all.firstChild.checked;
  };
  const conditions = h("div.stack");
  const held = (condition) => {
    const kind = condition.split(" ")[0];
    const end = h("button.quiet", { "aria-label": `End ${words(kind)}` }, "End");
    return stepping("held", "end", () => [`${name}.${kind}`], h("span.tag.condition", words(condition)), h("span.hint", prose(table.board.conditions[kind] ?? "")), end);
  };
  const kinds = menu({ name: "condition", "aria-label": "Condition" }, Object.keys(table.board.conditions).sort().map((kind) => [kind, words(kind)]));
  const details = textBox({ name: "details", "aria-label": "Its fields", placeholder: "lasts=30" });
  const gift = () => [details.value.trim() ? `${kinds.value}(${details.value})` : kinds.value, name];
  const draw = () => {
    const sheet = sheetNow();
    if (!sheet) return box.close();
    refill(conditions, sheet.conditions.map(held));
    // Rows come and go with the gear in a list.
    const key = ({ name, label }) => `${name} ${label}`;
    const now = new Map(sheet.fields.map((one) => [key(one), one]));
    rows.filter(({ field }) => !now.has(key(field))).forEach(({ element }) => element.remove());
    rows = rows.filter(({ field }) => now.has(key(field)));
    const known = new Set(rows.map(({ field }) => key(field)));
    const fresh = sheet.fields.filter((one) => !known.has(key(one))).sort((one, other) => rank(one) - rank(other)).map((one) => fieldRow(table, name, one));
    list.append(...fresh.map(({ element }) => element));
    rows.push(...fresh);
    rows.forEach(({ field, show }) => show(now.get(key(field)).value));
    sift();
    if (!box.contains(document.activeElement)) (kinds.isConnected ? kinds : search).focus();
  };
  const body = h(
    "div.stack",
    conditions,
    kinds.length > 0 && stepping("row.giving", "give", gift, kinds, details, h("button", { name: "give" }, "Give condition")),
    h("div.row.giving", search, all),
    list,
    isFighter && stepping("row", "remove", () => [name], h("button", "Take out of the fight")),
  );
  const box = table.opened(dialog(isFighter ? `${table.board.names[name]}, of ${words(sheetNow().side)}` : "The fight itself", table.signal, body));
  // It stays open over a value that is refused, once, so that the reason is seen. A second try gives that value up.
  let refused = "";
  const leave = async (event) => {
    event.preventDefault();
    event.stopPropagation();
    const results = await Promise.all(rows.map(({ settle }) => settle()));
    const wrong = rows.filter((_, index) => !results[index]);
    const typed = JSON.stringify(wrong.map((row) => row.box.value));
    if (!wrong.length || typed === refused) return box.close();
    refused = typed;
    wrong[0].element.hidden = false;
    wrong[0].box.focus();
  };
  const isLeaving = ({ target }) => target === box || target.matches("dialog > header button");
  box.addEventListener("click", (event) => isLeaving(event) && leave(event), { capture: true });
  box.addEventListener("keydown", (event) => event.key === "Escape" && leave(event));
  box.addEventListener("cancel", leave);
  table.addEventListener("change", draw);
  box.addEventListener("close", () => table.removeEventListener("change", draw));
  draw();
}
