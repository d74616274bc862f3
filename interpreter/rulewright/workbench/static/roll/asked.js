// What a roll stops to ask: real dice, or one of a maneuver's choices.
import { stat } from "../fight/cards.js";
import { button, h } from "../parts/dom.js";
import { FacesForm } from "../parts/faces.js";
import { tray } from "../parts/trace.js";

/** A maneuver's story. */
export const told = (events) =>
  events.length > 0 && h("ol.told", { "aria-label": "What happened" }, events.map(({ text, depth }) => h("li", { style: { "--depth": depth } }, text)));

export const trayOf = (events) => tray(events.flatMap(({ trace }) => trace));

/** `extras` go beside its own buttons. It gives the element, and the form if it is for dice. */
export function askedView({ text, so_far, events = [], dice, options, left }, answer, extras) {
  const story = [told(events), so_far && h("p.doc", so_far)];
  if (dice) {
    const form = new FacesForm(dice, text, answer).offer(extras);
    return { form, element: h("div.roll-question", story, h("h3", text), form.element) };
  }
  const one = (option) => {
    const note = [option.price, option.is_suggested && "suggested"].filter(Boolean).join(", ");
    const attributes = { "data-first": option.is_suggested, title: option.doc || null };
    const label = [h("span", option.text), note && h("small", ` ${note}`)];
    return h("li.option", button(label, () => answer(option.answer), option.is_suggested ? "primary" : "", attributes));
  };
  const element = h(
    "div.roll-question",
    story,
    trayOf(events),
    h("h3", text),
    left.length > 0 && h("p.left", h("span.hint", "Left: "), left.map(stat)),
    h("ul.options", options.map(one)),
    h("div.row", button("Leave the rest to the book", () => answer(""), "quiet"), extras),
  );
  return { element };
}
