// Outside the editor, answers come from the saved files. This says so when one that is in use has unsaved edits.
import { addressOf, here } from "./address.js";
import { fill, h } from "./dom.js";
import { shelf } from "./shelf.js";
import { copies, drafts, resumeDrafts, unsaved } from "./unsaved.js";

/** The files that the address names, and the books under them. */
function filesInUse() {
  const { path, params } = here();
  const names = new Set(path === "/edit" ? [] : params.values());
  const files = new Set();
  for (const name of names) {
    for (const one of shelf.listing.files.filter(({ file, book }) => file === name || book === name)) {
      files.add(one.file);
      one.uses.forEach((book) => names.add(book));
    }
  }
  return files;
}

export function watchUnsaved() {
  const notice = h("p.banner.unsaved-notice", { role: "status", hidden: true });
  let shown;
  const draw = () => {
    const used = filesInUse();
    const files = [...new Set([...drafts.own, ...copies.others].map(({ name }) => name))].filter((file) => used.has(file));
    if (shown === (shown = files.join("\n"))) return;
    const links = files.map((file, index) => [index > 0 && ", ", h("a", { href: addressOf("/edit", [["file", file]]) }, file)]);
    fill(notice, h("span", "Unsaved edits to ", links, " do not count here until you save them.")).hidden = !files.length;
  };
  document.querySelector("main").before(notice);
  for (const news of ["popstate", "noted"]) addEventListener(news, draw);
  for (const source of [unsaved, shelf]) source.addEventListener("change", draw);
  resumeDrafts();
  draw();
}
