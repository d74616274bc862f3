// Keeps a half-filled form across a reload and a change of view. Each tab has its own; a closed tab's goes to the next that asks.
import { draftsOf } from "./keeping.js";
import { shelf } from "./shelf.js";

const forms = draftsOf("form");
forms.resume();

/**
 * For a form that is drawn from its own state. `name` says which form, and ends with its file: `character of party.yaml`.
 * `value` is what was kept, or null. `keep` takes any JSON, at each change. `clear` it once it is saved or cancelled.
 */
export function keptForm(name) {
  const key = `${shelf.listing.folder} ${name}`;
  const left = forms.get(key) === null && forms.others.find((draft) => draft.name === key && draft.isLeft);
  if (left) forms.takeOver(left);
  return {
    get value() {
      return structuredClone(forms.get(key));
    },
    keep: (value) => forms.set(key, value),
    clear: () => forms.set(key, null),
  };
}

/** This tab's forms follow a file that has been renamed. `moved` gives any file's name as it now is. */
export function renameInForms(from, to, moved) {
  const encoded = (file) => new URLSearchParams([["", file]]).toString();
  const follow = (key, value) => {
    if (key === "books" && Array.isArray(value)) return value.map((book) => (typeof book === "string" ? moved(book) : book));
    return key === "file" && typeof value === "string" ? moved(value) : value;
  };
  const start = `${shelf.listing.folder} `;
  for (const { name, value } of forms.own.filter((draft) => draft.name.startsWith(start))) {
    let words = `${name.slice(start.length)}&`.replace(`${encoded(from)}&`, `${encoded(to)}&`);
    // It may be one of several books, or a chapter's folder.
    for (const [before, after] of [" &", " ,", " /", ",&", ",,"]) words = words.replace(before + from + after, () => before + to + after);
    const renamed = start + words.slice(0, -1);
    forms.set(renamed, JSON.parse(JSON.stringify(value), follow));
    if (renamed !== name) forms.set(name, null);
  }
}

/** For a plain form: puts back what was typed in the named controls under `root`, and keeps each change. Gives a `keptForm`. */
export function keepFields(root, name) {
  const form = keptForm(name);
  const typed = form.value ?? {};
  const property = (control) => (control.type === "checkbox" ? "checked" : "value");
  const isKept = (control) => control.name && control.matches("input:not([type=file], [type=radio]), select, textarea");
  for (const control of [...root.querySelectorAll("[name]")].filter(isKept)) {
    const isOffered = !control.options || [...control.options].some(({ value }) => value === typed[control.name]);
    if (Object.hasOwn(typed, control.name) && isOffered) control[property(control)] = typed[control.name];
  }
  root.addEventListener("input", ({ target }) => isKept(target) && form.keep({ ...form.value, [target.name]: target[property(target)] }));
  return form;
}
