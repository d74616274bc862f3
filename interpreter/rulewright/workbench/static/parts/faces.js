// Asks for the faces of real dice, typed or clicked.
import { button, field, form, h, textBox, words } from "./dom.js";

export function facesForm({ name, dice, count, faces, buttons }, answer, ...extras) {
  const box = textBox({ name: "faces", "data-first": true });
  const add = (face) => {
    const earlier = box.value.split(/[\s,]+/).filter(Boolean);
    // A full box holds a throw that was refused, so a click starts it again.
    const typed = earlier.length < count ? [...earlier, face] : [face];
    box.value = typed.join(" ");
    if (typed.length === count) answer(box.value);
  };
  const hint = buttons.length ? `Click or type ${count === 1 ? "the face" : `the ${count} faces`}.` : `Each is ${faces}.`;
  const one = ([face, label]) => button(face === label ? face : [h("small", face), ` ${label.replaceAll("+", " + ")}`], () => add(face));
  // Nothing on a real die tells apart two faces with the same symbols.
  const distinct = buttons.filter(([, label], index) => buttons.findIndex(([, other]) => other === label) === index);
  return form(
    "faces",
    () => answer(box.value),
    field(`Throw ${dice}${name ? ` for ${words(name)}` : ""}`, box, hint),
    h("div.row", distinct.map(one)),
    h("div.row", h("button.primary", "Enter"), extras),
  );
}
