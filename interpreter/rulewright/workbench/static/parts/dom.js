// Builds elements. Strings only ever become text, so nothing in a book can become markup.

function build(create, selector, parts) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  element.classList.add(...classes);
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") value && element.classList.add(value);
    else if (name === "style") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, parts);
}

/** `h("button.primary", {onclick}, "Roll")`. Children may be nested in arrays; null, false and "" are left out. */
export const h = (selector, ...parts) => build((tag) => document.createElement(tag), selector, parts);

export const svg = (selector, ...parts) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, parts);

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** As `fill`, but the focus stays on the control with the same name, and the caret where it was. */
export function refill(element, ...children) {
  const { name, selectionStart, selectionEnd } = element.contains(document.activeElement) ? document.activeElement : {};
  fill(element, ...children);
  const control = name && element.querySelector(`[name="${CSS.escape(name)}"]`);
  if (control) control.focus({ preventScroll: true });
  if (control?.selectionStart != null && selectionStart != null) control.setSelectionRange(selectionStart, selectionEnd);
  return element;
}

export const button = (label, onclick, style = "", attributes = {}) =>
  h(style ? `button.${style}` : "button", { type: "button", onclick, ...attributes }, label);

export const textBox = (attributes) =>
  h("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });

/** An option is a value, `[value, label]`, or `{group, options}`. */
export function menu(attributes, options, value) {
  const one = (option) => {
    if (option.group) return option.options.length > 0 && h("optgroup", { label: option.group }, option.options.map(one));
    const [key, label] = Array.isArray(option) ? option : [option, option];
    return h("option", { value: key, selected: key === value }, label);
  };
  return h("select", attributes, options.map(one));
}

/** A menu that adds whatever is picked. A key opens it, since on a closed menu each key would pick something. */
export function adder(label, options, add, name) {
  const onkeydown = (event) => {
    if (!event.target.showPicker || event.ctrlKey || event.metaKey || !/^(Arrow.*|\S)$/.test(event.key)) return;
    event.preventDefault();
    event.target.showPicker();
  };
  return menu({ name, "aria-label": label, class: "adder", onkeydown, onchange: ({ target }) => add(target.value) }, [["", `${label}…`], ...options]);
}

let ids = 0;
export const newId = () => `id-${++ids}`;

/** A labelled control, under which errors for its name are shown. */
export function field(label, control, hint, ...extras) {
  control.id ||= newId();
  const note = hint && h("small.hint", { id: newId() }, hint);
  if (note) control.setAttribute("aria-describedby", note.id);
  return h("div.field", { "data-field": control.name }, h("label", { for: control.id }, label), control, note, extras);
}

export const checkBox = (label, attributes, hint) =>
  h("label.check", h("input", { type: "checkbox", ...attributes }), h("span", label, hint && h("small.hint", hint)));

/** A row of radio buttons that looks like one switch. */
export function segments(label, options, value, onchange) {
  const one = ([key, text]) =>
    h("label", h("input", { type: "radio", name: label, checked: key === value, onchange: () => onchange(key) }), text);
  return h("div.segments", { role: "radiogroup", "aria-label": label }, options.map(one));
}

export const form = (style, onsubmit, ...children) =>
  h(`form.${style}`, { onsubmit: (event) => (event.preventDefault(), onsubmit(event)) }, children);

export const card = (title, tools, ...children) =>
  h("section.card", { "aria-label": title }, h("header", h("h2", title), tools), children);

export const working = (...children) => h("p.working", h("span.spinner"), children);

/** The attributes of a `details` that stays as it was left when it is drawn again. `opened` is a set. */
export const asLeft = (opened, key) => ({ open: opened.has(key), ontoggle: ({ target }) => opened[target.open ? "add" : "delete"](key) });

/** The button that had the focus may have gone with its row. */
export const keepFocus = () => document.activeElement === document.body && document.querySelector("main").focus({ preventScroll: true });

export function onSaveKey(save, signal) {
  const onkeydown = (event) => (event.ctrlKey || event.metaKey) && event.key === "s" && (event.preventDefault(), save());
  addEventListener("keydown", onkeydown, { signal });
}

export function dialog(title, signal, ...children) {
  const close = button("Close", () => box.close(), "quiet");
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() }, h("header", h("h2", title), close), children);
  // The second half of the double click that opened it lands outside it.
  box.addEventListener("click", (event) => event.target === box && event.detail < 2 && box.close());
  signal.addEventListener("abort", () => box.close());
  document.body.append(box);
  box.showModal();
  return box;
}

/** A book's name, as prose. */
export const words = (name) => name.replaceAll("_", " ");

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const count = (number) => number.toLocaleString("en");

export const counted = (number, one, many = `${one}s`) => `${count(number)} ${number === 1 ? one : many}`;

export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

export const when = (milliseconds) => new Date(milliseconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A book's doc, with what it puts in backticks set as code. */
export const prose = (doc) => doc.split("`").map((part, index) => (index % 2 ? h("code", part) : part));

export function debounced(action, milliseconds, signal) {
  let timer;
  signal.addEventListener("abort", () => clearTimeout(timer));
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
  return Object.assign(soon, { cancel: () => clearTimeout(timer) });
}
