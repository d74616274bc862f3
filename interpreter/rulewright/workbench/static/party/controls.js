// A control for each kind of plain field. What the book gives shows through until the GM gives a value of their own.
import { adder, button, h, menu, newId, prose, refill, sentence, textBox, words } from "../parts/dom.js";

const refreshers = new WeakMap();

/** Brings every control under `root` up to date, without touching what is being typed. */
export function refresh(root) {
  for (const element of root.querySelectorAll("[data-path]")) refreshers.get(element)?.();
}

/** Shows the error or the note for its path, and calls `update` whenever there is news. */
export function watched(element, form, path, update, isEmpty = () => false) {
  const told = h("p", { id: newId() });
  element.dataset.path = path;
  element.append(told);
  const redraw = () => {
    update?.();
    const [error, note] = [form.errorAt(path), form.trial.notes[path]];
    // A field is not at fault for being empty until a save has been tried.
    const isWrong = Boolean(error) && (form.isJudged || !isEmpty());
    const text = isWrong ? sentence(error) : error ? "Needed" : sentence(note ?? "");
    if (told.textContent !== text) told.textContent = text;
    Object.assign(told, { className: isWrong ? "field-error" : "field-note", hidden: !text, role: isWrong ? "alert" : null });
    const control = element.querySelector("input, select, textarea");
    if (!control || control.closest("[data-path]") !== element) return;
    control.ariaInvalid = isWrong ? "true" : null;
    control.setAttribute("aria-describedby", [element.querySelector(":scope > .hint")?.id, text && told.id].filter(Boolean).join(" "));
  };
  refreshers.set(element, redraw);
  redraw();
  return element;
}

/** Two letters that are no word are initials. */
export const label = (name) =>
  sentence(
    words(name).replace(/(?<!\S)(?!a[mnstx]|b[ey]|[dgnst]o|[hmw]e|i[fnst]|my|o[fnrx]|u[ps])[a-z]{2}(?!\S)/g, (word) => word.toUpperCase()),
  );

export function resetButton(place, name, after) {
  const reset = (event) => {
    const holder = event.currentTarget.closest("[data-path]");
    place.set(name, undefined);
    after?.();
    holder.querySelector("input, select")?.focus();
  };
  return button("↺", reset, "quiet.small.reset", { "aria-label": `Reset ${words(name)}`, title: "Back to what the book gives" });
}

const wordIn = (field, formula) => field.choices.find((word) => formula === word || formula === `${field.of}.${word}`);
const said = (value) => (Array.isArray(value) ? value.map(said).join(", ") || "none" : ({ true: "yes", false: "no" }[value] ?? value));

/** Each gives a control and a way to update it. One that cannot show what the file holds leaves it to a text box. */
const CONTROLS = {
  boolean(place, name, field, attributes) {
    if (field.is_list || ![undefined, "true", "false"].includes(place.own(name))) return null;
    const box = h("input", { type: "checkbox", ...attributes, onchange: () => place.set(name, String(box.checked)) });
    return [box, () => (box.checked = String(place.own(name) ?? place.shown(name) ?? field.default) === "true")];
  },
  ladder(place, name, field, attributes) {
    const own = place.own(name);
    if (field.is_list) return own === undefined || own.every?.((one) => wordIn(field, one)) ? chips(place, name, field, attributes) : null;
    if (own !== undefined && !wordIn(field, own)) return null;
    const onchange = () => place.set(name, box.value || undefined);
    const box = menu({ ...attributes, onchange }, [["", "Choose…"], ...field.choices.map((word) => [word, words(word)])]);
    const update = () => {
      box.value = wordIn(field, place.own(name) ?? place.shown(name) ?? field.default) ?? "";
      box.options[0].hidden = Boolean(box.value);
    };
    return [box, update];
  },
};

function chips(place, name, field, attributes) {
  const box = h("div.chips");
  const now = () => (place.own(name) ?? place.shown(name) ?? []).map((one) => wordIn(field, one));
  const set = (list) => (place.set(name, list), box.querySelector("select").focus());
  const chip = (word, at) =>
    h(
      "span.word-chip",
      words(word),
      button("×", () => set(now().toSpliced(at, 1)), "quiet.small", { "aria-label": `Remove ${words(word)}` }),
    );
  let drawn;
  const update = () => {
    if (drawn === (drawn = now().join())) return;
    const more = adder(
      "Add",
      field.choices.map((word) => [word, words(word)]),
      (word) => set([...now(), word]),
      attributes.name,
    );
    Object.assign(more, { id: attributes.id, ariaLabel: `Add to ${words(name)}` });
    refill(box, now().map(chip), more);
  };
  return [box, update];
}

function typing(place, name, field, attributes) {
  const own = place.own(name);
  const value = Array.isArray(own) ? own.join(", ") || "[]" : (own ?? "");
  const box = textBox({ ...attributes, value, oninput: () => place.set(name, box.value.trim() ? box.value : undefined) });
  const plainDefault = /^\S+$/.test(field.default ?? "") ? words(field.default) : "";
  return [box, () => (box.placeholder = place.own(name) === undefined ? said(place.shown(name) ?? plainDefault) : "")];
}

/** The book's doc, and the first shorthand that it takes. */
export function hintFor(field) {
  const form = field.printed_as?.find((one) => !/^\{\w+\}$/.test(one))?.replace(/\{([^|}]*)[^}]*\}/g, "$1");
  return (
    (field.doc || form) && h("small.hint", { id: newId() }, field.doc && prose(field.doc), form && [" Or as ", h("code", words(form)), "."])
  );
}

/** `field` is missing for a key of the file that the sheet does not have. */
export function plainField(place, name, field = {}) {
  const path = place.prefix + name;
  const attributes = { id: newId(), name: path };
  if (field.is_fixed) {
    const value = h("span");
    const update = () => (value.textContent = words(String(said(place.shown(name) ?? ""))));
    return watched(h("div.field.fixed", h("strong", label(name)), value, hintFor(field)), place.form, path, update);
  }
  const fitting = CONTROLS[field.kind]?.(place, name, field, attributes);
  const [control, update] = fitting ?? typing(place, name, field, attributes);
  const reset = fitting && resetButton(place, name);
  const title = h("label", { for: attributes.id }, label(name));
  const isTick = control.type === "checkbox";
  const element = h(
    "div.field",
    { class: isTick ? "tick" : field.is_list && "double" },
    h("div.field-head", isTick && control, title, reset),
    !isTick && control,
    hintFor(field),
  );
  if (field.default && !field.is_required) title.title = `By default: ${field.default}`;
  const isEmpty = () => place.own(name) === undefined;
  const redraw = () => {
    update();
    element.classList.toggle("own", !isEmpty());
    if (reset) reset.hidden = isEmpty();
  };
  return watched(element, place.form, path, redraw, isEmpty);
}
