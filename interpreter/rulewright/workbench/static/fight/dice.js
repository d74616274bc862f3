// Real dice in a fight: the form for the throw that is waiting, and the way back to the last one.
import { button, h } from "../parts/dom.js";
import { FacesForm } from "../parts/faces.js";
import { keptInTab } from "../parts/storage.js";

/** Each table's form, which keeps what has been entered while an edit has the fight drawn again. */
const forms = new WeakMap();

const draftName = ({ file }) => `dice of ${file}`;

/** With what was typed in it, which is otherwise kept across a reload. */
function forget(table) {
  forms.delete(table);
  keptInTab.set(draftName(table), null);
}

export function diceView(table, { dice, text }) {
  const key = JSON.stringify([text, dice]);
  if (forms.get(table)?.key !== key) {
    const draft = keptInTab.get(draftName(table));
    const keep = (typed) => keptInTab.set(draftName(table), { key, round: table.board.round, typed });
    const answer = async (entry) => {
      // The next throw may be worded just as this one is.
      const held = forms.get(table);
      forget(table);
      if ((await table.step("throw", [entry], asking.element)) || !asking.element.isConnected) return;
      forms.set(table, held);
      keep(asking.element.elements.faces.value);
    };
    const asking = new FacesForm(dice, text, answer, keep);
    if (draft?.key === key && draft.round === table.board.round) asking.resume(draft.typed);
    forms.set(table, { key, asking });
  }
  return forms.get(table).asking.offer(correction(table)).element;
}

function correction(table) {
  if (!table.board.last_throw) return null;
  const [entry, since] = table.board.last_throw;
  const correct = async ({ currentTarget }) => {
    currentTarget.disabled = true;
    forget(table);
    if (await table.step("correct")) forms.get(table)?.asking.recall(entry);
    else currentTarget.disabled = false;
  };
  const note = [entry && `was ${entry.length > 24 ? `${entry.slice(0, 22)}…` : entry}`, since > 0 && `undoes ${since} more`].filter(Boolean).join("; ");
  return button(["Correct that roll", note && h("small", ` (${note})`)], correct, "quiet.correct", { name: "correct", "data-key": "c" });
}

/** For any other question, and for the end of the fight. */
export function afterTheThrow(table) {
  forget(table);
  return correction(table);
}
