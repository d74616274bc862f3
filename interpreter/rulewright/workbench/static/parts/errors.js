// Shows an error beside the field at fault, or else with its place in a book.
import { addressOf } from "./address.js";
import { h, newId, sentence } from "./dom.js";
import { filesOf, shelf } from "./shelf.js";

export function findingBox(found) {
  const place = `${found.file}:${found.line}`;
  const file = found.file.replaceAll("\\", "/");
  const isOwn = filesOf("rulebook", "encounter", "party", "map").some((own) => own.file === file);
  const link = isOwn ? h("a", { href: addressOf("/edit", [["file", file], ["line", found.line]]) }, place) : place;
  return h(
    "div.finding",
    h("p", !found.field && h("span.place", link), h("strong", sentence(found.message)), found.hint && ` — ${found.hint}`),
    found.source_line.trim() && h("pre", found.source_line.trim().slice(0, 200)),
  );
}

shelf.addEventListener("back", () => {
  const again = () => h("p.notice", { role: "status" }, "The workbench did not answer just then, but it is back.");
  document.querySelectorAll(".error.unanswered").forEach((box) => box.replaceWith(again()));
});

export const errorBox = ({ message, findings = [], isUnanswered }) =>
  h("div.error", { role: "alert", class: isUnanswered && "unanswered" }, message && h("p", sentence(message)), findings.slice(0, 8).map(findingBox));

export function clearErrors(root) {
  root.querySelectorAll(".field-error").forEach((note) => note.remove());
  root.querySelectorAll("[aria-invalid]").forEach((control) => (control.ariaInvalid = null));
}

export function markField(root, name, text) {
  const place = name && root.querySelector(`[data-field="${CSS.escape(name)}"]`);
  if (!place) return false;
  const note = h("p.field-error", { id: newId(), role: "alert" }, sentence(text));
  const control = place.querySelector("input, select");
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-errormessage", note.id);
  place.append(note);
  place.closest("details")?.setAttribute("open", "");
  return true;
}

/** Marks the fields under `root` that are at fault. It gives a box for whatever is left, or null. */
export function placeErrors(root, error) {
  clearErrors(root);
  if (markField(root, error.field, error.message)) return null;
  const findings = error.findings ?? [];
  const rest = findings.filter((found) => !markField(root, found.field, [found.message, found.hint].filter(Boolean).join("; ")));
  return findings.length && !rest.length ? null : errorBox({ ...error, message: error.message, findings: rest });
}
