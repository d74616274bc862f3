// What can be done to any file: rename, duplicate, download and delete, each with a way back.
import { addressOf, amendTabs, amended, go, here, namedHere } from "../parts/address.js";
import { button, dialog, field, h, keepFocus, textBox } from "../parts/dom.js";
import { renameInForms } from "../parts/kept-form.js";
import { askFirst, once, sendingForm } from "../parts/once.js";
import { call } from "../parts/server.js";
import { fileCalled, refreshFolder, shelf } from "../parts/shelf.js";
import { toast } from "../parts/toast.js";
import { drafts, manuscriptOf } from "../parts/unsaved.js";
import { downloadFiles } from "./transfer.js";

/** Where a file of each kind is changed without typing YAML. */
const FORMS = { party: ["Open in Party", "/party", "file"], encounter: ["Open in Fight", "/fight", "encounter"] };

/** The `book.yaml` of a book in chapters stands for its whole folder. */
export const isMain = ({ file }) => /(^|\/)(book|Book|BOOK)\.(ya?ml|YA?ML)$/.test(file);
const wholeOf = (one) => (isMain(one) && one.file.includes("/") ? one.file.replace(/\/[^/]*$/, "") : one.file);
const isIn = (name, whole) => `${name}/`.startsWith(`${whole}/`);
const isShowing = (whole) => namedHere().some((value) => isIn(value, whole));

/** `first` is called before each acts. */
export function fileButtons(file, signal, first = () => {}) {
  const item = (label, action) => {
    const act = once(() => action(fileCalled(file) ?? { file }, signal));
    return button(label, () => (first(), act()), "", { name: `${label} ${file}` });
  };
  return [item("Rename…", askToRename), item("Duplicate", duplicate), item("Download", () => downloadFiles(file)), item("Delete", askToDelete)];
}

/** A button that unfolds what can be done to this file. */
export function fileMenu(file, signal) {
  const summary = h("summary", { "aria-label": `More for ${file}`, title: "Rename, duplicate, download or delete" }, "⋯");
  const close = () => ((element.open = false), summary.focus());
  const [label, path, key] = FORMS[fileCalled(file)?.kind] ?? [];
  const items = [label && here().path === "/edit" && h("a.button", { href: addressOf(path, [[key, file]]) }, label), fileButtons(file, signal, close)];
  const onkeydown = (event) => event.key === "Escape" && close();
  const ontoggle = () => element.open && element.lastChild.scrollIntoView({ block: "nearest" });
  const element = h("details.file-menu", { onkeydown, ontoggle }, summary, h("div", items));
  return element;
}

for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, ({ target }) => {
    const isPassing = type === "focusin" && target === document.querySelector("main");
    for (const menu of document.querySelectorAll(".file-menu[open]")) menu.open = isPassing || (target instanceof Node && menu.contains(target));
  });
}

function askToRename(one, signal) {
  const oldName = wholeOf(one).split("/").at(-1);
  const oldTitle = one.title ?? "";
  const name = textBox({ name: "name", value: oldName });
  const isTitled = one.kind !== "fight" && (!one.book || one.book === one.file || isMain(one));
  const isDrafted = Boolean(drafts.get(one.file));
  const title = textBox({ name: "title", value: oldTitle, disabled: isDrafted });
  const submit = async () => {
    const isRetitled = title.value !== oldTitle;
    const { file, mended, ...names } = await rename(one.file, name.value, isRetitled ? title.value : null);
    box.close();
    keepFocus();
    const others = mended.length ? `, and mended ${mended.length > 3 ? `${mended.length} files that name it` : mended.join(", ")}` : "";
    const message = names.old === names.new ? `${names.old} is now titled “${title.value}”.` : `Renamed ${names.old} to ${names.new}${others}.`;
    if (isRetitled || names.old !== names.new) toast(message, () => rename(file, oldName, isRetitled ? oldTitle : null));
  };
  const asking = sendingForm(
    submit,
    "Rename",
    field("File name", name, one.kind !== "fight" && "Your other files that name it are mended too."),
    isTitled && field("Title", title, isDrafted && "Save the file first, or change its title in the editor."),
  );
  const box = dialog(`Rename ${oldName}`, signal, h("div", asking));
  box.classList.add("narrow");
  name.focus();
  name.setSelectionRange(0, oldName.replace(/\.(ya?ml|fight)$/i, "").length);
}

/** Unsaved text, half-filled forms, the tabs' addresses and the view that is showing all follow the file. */
async function rename(file, name, title) {
  const done = await call("rename", { file, name, title });
  const moved = (value) => (isIn(value, done.old) ? done.new + value.slice(done.old.length) : value);
  const { path, params } = here();
  const wasShowing = isShowing(done.old) && done.old !== done.new;
  for (const old of new Set([file, ...drafts.own.map((draft) => draft.name)])) {
    if (moved(old) !== old) await manuscriptOf(old).moveTo(manuscriptOf(moved(old)));
  }
  amendTabs(moved);
  renameInForms(done.old, done.new, moved);
  shelf.books = shelf.books.map(moved);
  await refreshFolder();
  if (wasShowing) go(amended(path, params, moved));
  return done;
}

async function duplicate(one) {
  const { file } = await call("duplicate", { file: one.file });
  await refreshFolder();
  keepFocus();
  const left = drafts.get(one.file) ? ", as it was last saved" : "";
  if (isShowing(one.file)) go(amended(here().path, here().params, (name) => (name === one.file ? file : name)));
  toast(`Duplicated ${wholeOf(one)}${left}: the copy is ${wholeOf({ file })}.`, () => remove({ ...one, file }));
}

async function askToDelete(one, signal) {
  const whole = wholeOf(one);
  const users = await call("users", { file: one.file });
  const deleteIt = async () => {
    const wasShowing = isShowing(whole) && addressOf(here().path, here().params);
    const id = await remove(one);
    toast(`Deleted ${whole}.`, async () => (await restore(id)) === one.file && wasShowing && go(wasShowing));
  };
  if (!users.length && whole === one.file) return deleteIt();
  const isSave = (file) => fileCalled(file)?.kind === "fight";
  const notes = [
    whole !== one.file && h("p", "This is a book in chapters. Its whole folder goes, with everything in it."),
    !users.every(isSave) && h("p", "What uses it will show an error until you mend that, or restore it from your deleted files."),
    users.some(isSave) && h("p", "A saved fight can still be played, since it keeps its own copy."),
  ];
  return askFirst(`Delete ${whole}?`, users, "Delete it", (box) => deleteIt().then(() => (box.close(), keepFocus())), signal, notes);
}

/** Gives its id among the deleted files. Its unsaved text stays on offer. */
async function remove(one) {
  const whole = wholeOf(one);
  const { id } = await call("delete", { file: one.file });
  if (isShowing(whole)) go(addressOf(here().path));
  amendTabs((value) => (isIn(value, whole) ? null : value));
  await refreshFolder();
  keepFocus();
  return id;
}

/** Gives the name that it has now. */
export async function restore(id) {
  const { file } = await call("restore", { id });
  await refreshFolder();
  toast(`Restored ${wholeOf({ file })}.`);
  return file;
}
