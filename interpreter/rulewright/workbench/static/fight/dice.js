// Real dice in a fight: the form for the throw that is waiting, and the way back to the last one.
import { button, h } from "../parts/dom.js";
import { FacesForm } from "../parts/faces.js";

/** Each table's form, which keeps what has been entered while an edit has the fight drawn again. */
const forms = new WeakMap();

export function diceView(table, { dice, text }) {
  const key = JSON.stringify([text, dice]);
  if (forms.get(table)?.key !== key) {
    const asking = new FacesForm(dice, text, async (entry) => {
      // The next throw may be worded just as this one is.
      const held = forms.get(table);
      forms.delete(table);
      if (!(await table.step("throw", [entry], asking.element)) && asking.element.isConnected) forms.set(table, held);
    });
    forms.set(table, { key, asking });
  }
  return forms.get(table).asking.offer(correction(table)).element;
}

function correction(table) {
  if (!table.board.last_throw) return null;
  const [entry, since] = table.board.last_throw;
  const correct = async ({ currentTarget }) => {
    currentTarget.disabled = true;
    forms.delete(table);
    if (await table.step("correct")) forms.get(table)?.asking.recall(entry);
    else currentTarget.disabled = false;
  };
  const note = [entry && `was ${entry.length > 24 ? `${entry.slice(0, 22)}…` : entry}`, since > 0 && `undoes ${since} more`].filter(Boolean).join("; ");
  return button(["Correct that roll", note && h("small", ` (${note})`)], correct, "quiet.correct", { name: "correct", "data-key": "c" });
}

/** For any other question, and for the end of the fight. */
export function afterTheThrow(table) {
  forms.delete(table);
  return correction(table);
}
