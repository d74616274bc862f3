// The list of the GM's files, kind by kind, and of those that have been deleted.
import { addressOf } from "../parts/address.js";
import { asLeft, button, card, counted, dialog, fill, h, refill, same, when } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { dropZone, filePicker } from "../parts/file-picker.js";
import { once } from "../parts/once.js";
import { call } from "../parts/server.js";
import { filesOf, onFiles, shelf } from "../parts/shelf.js";
import { unsaved } from "../parts/unsaved.js";
import { fileMenu, isMain, restore } from "./actions.js";
import { downloadFiles, uploadFiles } from "./transfer.js";

const KINDS = { rulebook: "Books and house rules", encounter: "Encounters", party: "Parties", fight: "Saved fights", map: "Import maps" };
const WHY = { deleted: "deleted", discarded: "unsaved text, discarded", replaced: "replaced by another version" };
const IN_BROWSER = "Your files live in this browser only, and go if its data is cleared. Download all is your backup, and Upload brings it back.";

const isChapter = (one) => Boolean(one.book) && one.book !== one.file && !isMain(one);
const addressOfFile = ({ file, kind }) => addressOf(kind === "fight" ? "/fight" : "/edit", [["file", file]]);
const timeOf = ({ stamp }) => parseInt(stamp) / 1e6;

export function filesCard(signal) {
  const [groups, trouble] = [h("div.stack"), h("div")];
  const [unfolded, menus] = [new Set(), new Map()];
  // The same one each time, so that a menu stays open while some other file changes.
  const menuOf = (file) => menus.get(file) ?? menus.set(file, fileMenu(file, signal)).get(file);
  const row = (one) => {
    const chapters = isMain(one) ? filesOf("rulebook").filter((other) => other.book === one.book && other !== one) : [];
    const about = [one.title && one.file, one.kind === "fight" ? when(timeOf(one)) : one.uses.length > 0 && `on ${one.uses.join(", ")}`];
    const summary = h("summary", counted(chapters.length, "more chapter"));
    return h(
      "li",
      { "data-file": one.file },
      h("a.file-name", { href: addressOfFile(one) }, h("strong", one.title || one.file), h("span.hint", about.filter(Boolean).join(" · "))),
      menuOf(one.file),
      chapters.length > 0 && h("details.peek", asLeft(unfolded, one.file), summary, h("ul.file-rows", chapters.map(row))),
    );
  };
  const group = ([kind, heading]) => {
    const files = filesOf(kind).filter((one) => !isChapter(one));
    if (kind === "fight") files.sort((one, other) => timeOf(other) - timeOf(one));
    return files.length > 0 && h("div", h("h3.file-kind", heading), h("ul.file-rows", files.map(row)));
  };
  const all = button("Download all", once(() => downloadFiles(null), trouble), "small");
  const draw = () => {
    const focused = groups.contains(document.activeElement) && document.activeElement;
    all.hidden = !shelf.listing.files.length;
    fill(groups, Object.entries(KINDS).map(group), all.hidden && h("p.doc", "Nothing yet. Start something new, or drop files here."));
    const link = focused && groups.querySelector(`[data-file="${CSS.escape(focused.closest("li").dataset.file)}"] > a`);
    (focused.isConnected ? focused : link || null)?.focus({ preventScroll: true });
  };
  const upload = once((files) => uploadFiles(files, signal), trouble);
  const tools = h("div.row", filePicker("Upload", upload, { multiple: true, style: "small" }), all);
  const where = shelf.listing.in_browser ? h("p.doc.in-browser", IN_BROWSER) : h("p.hint.path", shelf.listing.folder);
  if (shelf.listing.in_browser) import("../site/offers.js").then(({ publishedOffers }) => groups.after(...publishedOffers(signal)));
  draw();
  onFiles(() => true, draw, signal);
  return dropZone(card("Your files", tools, where, trouble, groups, deletedFold(signal)), upload);
}

function deletedFold(signal) {
  const [list, trouble, count] = [h("ul.file-rows"), h("div"), h("span.count")];
  let deleted = [];
  const look = async () => {
    const now = await call("deleted", {}, { signal }).catch(() => deleted);
    if (same(now, deleted)) return;
    deleted = now;
    [fold.hidden, count.textContent] = [!deleted.length, deleted.length];
    refill(list, deleted.map(row));
  };
  const row = ({ id, name, why, at }) =>
    h(
      "li",
      h("div.file-name", h("strong", name), h("span.hint", `${WHY[why] ?? "deleted"}, ${when(at)}`)),
      button("Restore", once(() => restore(id).finally(look), trouble), "small", { name: `restore ${id}`, "aria-label": `Restore ${name}` }),
    );
  const empty = () => {
    const ids = deleted.map(({ id }) => id);
    const purge = () => call("purge", { ids }).then(look, (error) => fill(trouble, errorBox(error))).then(() => box.close());
    const warning = h("p", `${ids.length > 1 ? `These ${ids.length} files` : "This file"} cannot be brought back afterwards.`);
    const box = dialog("Empty the deleted files?", signal, h("div.stack", warning, h("div.row", button("Delete for good", purge, "danger"))));
    box.classList.add("narrow");
  };
  const fold = h("details.fold", { hidden: true }, h("summary", "Deleted files", count), list, trouble, button("Empty…", empty, "quiet"));
  onFiles(() => true, look, signal);
  unsaved.addEventListener("change", look, { signal });
  look();
  return fold;
}
