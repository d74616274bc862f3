// Downloads the GM's files, and uploads others among them.
import { button, dialog, h } from "../parts/dom.js";
import { bytesOf, download, readFiles } from "../parts/file-picker.js";
import { call } from "../parts/server.js";
import { refreshFolder } from "../parts/shelf.js";
import { toast } from "../parts/toast.js";
import { drafts } from "../parts/unsaved.js";

const MOST_LISTED = 30;

/** Null is all of them. */
export async function downloadFiles(file) {
  const { name, content } = await call("download", { file });
  download(name, bytesOf(content));
  const left = drafts.own.map((draft) => draft.name).filter((one) => !file || one === file);
  if (left.length) toast(`The download lacks your unsaved edits to ${left.join(", ")}.`);
}

const listOf = (lines) =>
  h("ul.users", lines.slice(0, MOST_LISTED).map((line) => h("li", line)), lines.length > MOST_LISTED && h("li", `and ${lines.length - MOST_LISTED} more`));

/** Gives the GM's choice, or null. */
function askAbout(clashes, signal) {
  return new Promise((resolve) => {
    const choice = (label, value, style) => button(label, () => (resolve(value), box.close()), style);
    const box = dialog(
      "Some names are taken",
      signal,
      h(
        "div.stack",
        h("p", "You have other text under these names:"),
        listOf(clashes.map(({ name, place }) => (name === "." ? place : name))),
        h("p.doc", "Keep both gives the uploaded ones new names. Replace moves yours to the deleted files."),
        h("div.row", choice("Keep both", "keep both", "primary"), choice("Replace mine", "replace")),
      ),
    );
    box.classList.add("narrow");
    box.addEventListener("close", () => resolve(null));
  });
}

export async function uploadFiles(picked, signal) {
  const files = await readFiles(picked);
  let done = await call("upload", { files, clashes: "ask" });
  const those = (...fates) => done.arrivals.filter(({ fate }) => fates.includes(fate));
  if (done.asking) {
    const clashes = await askAbout(those("replacing", "renamed"), signal);
    if (!clashes) return;
    done = await call("upload", { files, clashes });
  }
  await refreshFolder();
  const named = (some) => (some.length > 3 ? `${some.length} files` : some.map(({ place }) => place).join(", "));
  const parts = [["Added", those("new", "renamed")], ["Replaced", those("replacing")], ["You already have", those("same")]];
  const told = parts.filter(([, some]) => some.length).map(([words, some]) => `${words} ${named(some)}.`).join(" ") || "Nothing was added.";
  if (!done.refused.length) return toast(told);
  const left = listOf(done.refused.map(([name, why]) => `${name}: ${why}`));
  const elsewhere = done.refused.some(([name]) => /\.(csv|xlsx|ods|json|xml|txt)$/i.test(name));
  const hint = elsewhere && h("p.doc", "To make characters of a spreadsheet or a character file, drop it on the Party page.");
  dialog("Some files were left out", signal, h("div.stack", h("p", told), left, hint)).classList.add("narrow");
}
