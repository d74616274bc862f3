// A double click, a double tap or a held key does a thing once. Its second half would land on whatever came up next.

const DOUBLE_TAP_MILLISECONDS = 450;
const DOUBLE_TAP_PIXELS = 32;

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
