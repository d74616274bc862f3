// Says what has just been done, with a way to take it back. It outlasts a change of view, and the next one replaces it.
import { button, fill, h } from "./dom.js";
import { errorBox } from "./errors.js";

const SECONDS = { plain: 6, undoable: 20 };

const place = h("div.toasts", { role: "status" });
document.body.append(h("aside", { "aria-label": "Just done" }, place));
let timer;

/** `undo` may be async. It runs once at most, and what it throws is shown. */
export function toast(message, undo) {
  const box = h("div.toast");
  const close = () => {
    if (box.contains(document.activeElement)) document.querySelector("main").focus();
    box.remove();
  };
  const dismiss = button("×", close, "quiet", { "aria-label": "Dismiss" });
  const takeBack = async ({ currentTarget }) => {
    clearTimeout(timer);
    if (currentTarget.ariaDisabled) return;
    currentTarget.ariaDisabled = "true";
    try {
      await undo();
      close();
    } catch (error) {
      fill(box, errorBox(error), dismiss);
    }
  };
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => (box.matches(":hover, :focus-within") ? wait() : close()), 1000 * SECONDS[undo ? "undoable" : "plain"]);
  };
  fill(place, fill(box, h("span", message), undo && button("Undo", takeBack), dismiss));
  wait();
}
