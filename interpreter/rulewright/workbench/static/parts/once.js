// A double click, a double tap or a held key does a thing once. Its second half would land on whatever came up next.
import { button, dialog, fill, form, h } from "./dom.js";
import { placeErrors } from "./errors.js";
import { toast } from "./toast.js";

const DOUBLE_TAP_MILLISECONDS = 450;
const DOUBLE_TAP_PIXELS = 32;

export const firstClick = (action) => (event) => event.detail < 2 && action();

/** Gives a function that does the action which it is given, unless it is still at work on another. */
export function oneAtATime() {
  let isBusy = false;
  return async (action) => {
    if (isBusy) return;
    isBusy = true;
    try {
      await action();
    } finally {
      isBusy = false;
    }
  };
}

/** A handler that does nothing while it is already at work. Errors go to the fields under `root`, to `trouble`, or to a toast. */
export function once(action, trouble, root = trouble) {
  const alone = oneAtATime();
  const tell = (error) => (trouble ? fill(trouble, placeErrors(root, error)) : toast(`That was not done: ${error.message}.`));
  return (...given) => alone(() => (trouble && fill(trouble), action(...given))).catch(tell);
}

/** A form that is sent once at a time, and shows what it is refused for beside its fields. */
export function sendingForm(send, submit, ...children) {
  const trouble = h("div");
  const made = form("stack", () => onsubmit(), children, trouble, h("div.row", h("button.primary", submit)));
  const onsubmit = once(send, trouble, made);
  return made;
}

/** Before something goes, names the files that use it. */
export function askFirst(title, users, label, action, signal, ...more) {
  const trouble = h("div");
  const agree = button(label, once(() => action(box), trouble), "danger");
  const list = users.length > 0 && [h("p", "These use it:"), h("ul.users", users.map((file) => h("li", file)))];
  const box = dialog(title, signal, h("div.stack", list, more, trouble, h("div.row", agree)));
  box.classList.add("narrow");
}

/** Gives the function to call whenever a click changes what is under the pointer. Other clicks may come as fast as they like. */
export function guardAgainstRepeats(signal) {
  let last = null;
  let touch = null;
  const isRepeat = (event) => {
    if (!last?.hasChanged || !event.detail) return false;
    // A mouse's clicks are counted by the system. Not every browser counts taps.
    if (!touch) return event.detail > 1;
    const distance = Math.hypot(event.clientX - last.x, event.clientY - last.y);
    return touch.at - last.at < DOUBLE_TAP_MILLISECONDS && distance < DOUBLE_TAP_PIXELS;
  };
  const listen = (type, listener) => addEventListener(type, listener, { capture: true, signal });
  const swallow = (event) => (event.preventDefault(), event.stopImmediatePropagation());
  listen("pointerdown", (event) => (touch = event.pointerType === "mouse" ? null : { at: event.timeStamp }));
  listen("mousedown", (event) => isRepeat(event) && swallow(event));
  listen("click", (event) => {
    if (isRepeat(event)) swallow(event);
    else if (event.detail) last = { at: event.timeStamp, x: event.clientX, y: event.clientY, hasChanged: false };
  });
  listen("keydown", (event) => {
    const isTyping = event.target.matches("input[type=text], input[type=search], input[type=number]") && event.key !== "Enter";
    if (event.repeat && !isTyping && !/^(Arrow|Page|Tab)/.test(event.key)) swallow(event);
  });
  return () => last && (last.hasChanged = true);
}
