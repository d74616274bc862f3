// Asks for the faces of real dice, typed or clicked.
import { button, field, form, h, textBox, words } from "./dom.js";

export function facesForm({ name, dice, count, faces, buttons }, answer, ...extras) {
  const box = textBox({ name: "faces", "data-first": true });
  const add = (face) => {
    const typed = [...box.value.split(/[\s,]+/).filter(Boolean), face];
    box.value = typed.join(" ");
    if (typed.length === count) answer(box.value);
  };
  const hint = buttons.length ? `Click or type ${count === 1 ? "the face" : `the ${count} faces`}.` : `Each is ${faces}.`;
  const one = ([face, label]) => button(face === label ? face : [h("small", face), ` ${label.replaceAll("+", " + ")}`], () => add(face));
  return form(
    "faces",
    () => answer(box.value),
    field(`Throw ${dice}${name ? ` for ${words(name)}` : ""}`, box, hint),
    h("div.row", buttons.map(one)),
    h("div.row", h("button.primary", "Enter"), extras),
  );
}
