// Fields that hold records: gear, picked from the roster or made on the spot, and conditions.
import { adder, button, fill, h, menu, newId, prose, refill, words } from "../parts/dom.js";
import { hintFor, label, plainField, resetButton, watched } from "./controls.js";
import { blank } from "./places.js";

/** No roster entry can have these names. */
const [BLANK, NEW] = ["(blank)", "(new)"];

export function rosterOptions(layout) {
  const some = (isOwn) => layout.roster.filter((entry) => entry.is_own === isOwn).map(({ name }) => [name, label(name)]);
  return some(true).length && some(false).length
    ? [
        { group: "Yours", options: some(true) },
        { group: "The book's", options: some(false) },
      ]
    : [...some(true), ...some(false)];
}

function choices({ form }, sheet) {
  const making = [
    [NEW, `A new ${words(sheet)}, named in the roster…`],
    [BLANK, `A one-off ${words(sheet)}`],
  ];
  return [...rosterOptions(form.sheets[sheet]), { group: "Make one", options: making }];
}

/** Gives null if the GM thinks better of it. */
async function chosen({ form }, sheet, choice) {
  const start = choice === NEW ? await form.makeEntry(sheet) : choice;
  return start ? blank(start === BLANK ? "" : start) : null;
}

/** The record's own fields, drawn only once they are asked for or one is at fault. */
function details(place, title, isOpen) {
  const { form, prefix } = place;
  if (!form.hasFields(place.sheet)) return null;
  const [body, count] = [h("div.stack"), h("span.count")];
  const draw = () => fold.open && !body.firstChild && fill(body, form.groupsOf(place));
  const summary = h("summary", "Change", h("span.unseen", ` ${title} `), count);
  const fold = h("details.held-fields", { open: isOpen || form.opened.has(prefix) }, summary, body);
  fold.addEventListener("toggle", () => (form.opened[fold.open ? "add" : "delete"](prefix), draw()));
  const update = () => {
    const own = Object.entries(place.peek().values).map(([name, value]) => (typeof value === "string" ? `${name} ${value}` : name));
    count.textContent = words(own.join(", "));
    if (Object.keys(form.errors).some((path) => path.startsWith(prefix))) fold.open = true;
    draw();
  };
  return watched(h("div", fold), form, prefix, update);
}

const isFormula = (given) => typeof given === "string" || given?.some?.((one) => typeof one === "string" || Array.isArray(one));
const docOf = (layout, start) => layout.roster.find(({ name }) => name === start)?.doc;

export function heldField(place, name, field) {
  if (isFormula(place.own(name))) return formulaField(place, name, field);
  const [body, id, path] = [h("div.held-list"), newId(), place.prefix + name];
  let drawn;
  const redraw = () => ((drawn = null), update());
  const reset = resetButton(place, name, redraw);
  const update = () => {
    const now = place.held(name);
    const starts = field.is_list ? (now ?? []).map(({ start }) => start) : [now?.start ?? place.form.trial.held[path]?.start];
    reset.hidden = place.own(name) === undefined;
    element.classList.toggle("own", !reset.hidden);
    if (drawn !== (drawn = JSON.stringify(starts)))
      refill(body, (field.is_list ? several : single)(place, name, field, starts, id, redraw));
  };
  const element = h("div.field.held-field", h("div.field-head", h("label", { for: id }, label(name)), reset), body, hintFor(field));
  return watched(element, place.form, path, update, () => place.own(name) === undefined);
}

/** What only a formula can say is left as one. */
function formulaField(place, name, field) {
  const own = place.own(name);
  if (typeof own === "string") return plainField(place, name, { doc: field.doc });
  const holder = h("div.held-field");
  const reset = resetButton(place, name, () => holder.replaceWith(heldField(place, name, field)));
  const head = h("div.field-head", h("strong", label(name)), reset);
  return watched(
    fill(holder, head, h("small.hint", "A formula in the file gives these. Reset it to pick them here.")),
    place.form,
    place.prefix + name,
  );
}

function single(place, name, { of }, [start], id, redraw) {
  const onchange = async ({ target }) => {
    // An arrow key picks the next at once, so what was typed for one is kept in case the GM comes back to it.
    const { putAside } = place.form;
    putAside.set(`${place.prefix}${name} ${start === "" ? BLANK : start}`, place.own(name));
    const record = putAside.get(`${place.prefix}${name} ${target.value}`) ?? (await chosen(place, of, target.value));
    if (record) place.set(name, record);
    redraw();
  };
  const options = [...(start === undefined ? [["", "Choose…"]] : []), ...choices(place, of)];
  const box = menu({ id, name: place.prefix + name, onchange }, options, start === "" ? BLANK : (start ?? ""));
  const doc = docOf(place.form.sheets[of], start);
  return [box, doc && h("small.hint", prose(doc)), start !== undefined && details(place.within(name), words(name), start === "")];
}

function item(place, name, at, title, doc, redraw) {
  const remove = (event) => {
    const list = event.currentTarget.closest(".held-field").querySelector(".held-list");
    place.claimList(name).splice(at, 1);
    place.form.forget(place.prefix + name);
    redraw();
    list.querySelector(":scope > .adder")?.focus();
  };
  const inner = place.within(name, at);
  const head = h("div.held-head", h("strong", title), button("×", remove, "quiet.small", { "aria-label": `Remove ${title}` }));
  const isBare = inner.peek().start === "" && !inner.layout.is_condition;
  return watched(
    h("div.held-item", head, doc && h("small.hint", prose(doc)), details(inner, title, isBare)),
    place.form,
    inner.prefix.slice(0, -1),
  );
}

function several(place, name, { of }, starts, id, redraw) {
  const add = async (choice) => {
    const record = await chosen(place, of, choice);
    if (record) place.claimList(name).push(record);
    redraw();
  };
  const more = Object.assign(adder("Add", choices(place, of), add, place.prefix + name), { id, ariaLabel: `Add to ${words(name)}` });
  return [
    starts.map((start, at) => item(place, name, at, label(start || `one-off ${of}`), docOf(place.form.sheets[of], start), redraw)),
    more,
  ];
}

/** All the conditions of a record, as one list. */
export function conditionsField(place, names) {
  const { fields } = place.layout;
  const body = h("div.held-list");
  let drawn;
  const redraw = () => ((drawn = null), update());
  const add = (name) => (place.claimList(name).push(blank()), redraw());
  const rows = (name) => {
    if (isFormula(place.own(name))) return formulaField(place, name, fields[name]);
    const all = (place.held(name) ?? []).map((_, at) => item(place, name, at, label(name), fields[name].doc, redraw));
    return all.length > 0 && watched(h("div.held-list", all), place.form, place.prefix + name);
  };
  const offered = names.filter((name) => fields[name].changes && !isFormula(place.own(name))).toSorted();
  const update = () => {
    if (drawn === (drawn = names.map((name) => isFormula(place.own(name)) || (place.held(name)?.length ?? 0)).join())) return;
    refill(
      body,
      names.map(rows),
      adder(
        "Add a condition",
        offered.map((name) => [name, label(name)]),
        add,
        `${place.prefix}(conditions)`,
      ),
    );
  };
  const element = h("div.field.held-field", h("div.field-head", h("strong", "Conditions")), body);
  return watched(element, place.form, `${place.prefix}(conditions)`, update);
}
