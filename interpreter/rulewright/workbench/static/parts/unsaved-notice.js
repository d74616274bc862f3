// Outside the editor, answers come from the saved files. This says so when one that is in use has unsaved edits.
import { addressOf, here, namedHere } from "./address.js";
import { fill, h } from "./dom.js";
import { shelf } from "./shelf.js";
import { copies, drafts, resumeDrafts, unsaved } from "./unsaved.js";

const others = new Set();

/** For a view whose form names books that its address does not. `names` gives them, and may change at each "edit" of `form`. */
export function alsoInUse(form, names, signal) {
  const tell = () => dispatchEvent(new Event("noted"));
  others.add(names);
  form.addEventListener("edit", tell, { signal });
  signal.addEventListener("abort", () => (others.delete(names), tell()));
}

/** The files that the view names, and the books under them. */
function filesInUse() {
  const names = new Set(here().path === "/edit" ? [] : [...namedHere(), ...[...others].flatMap((more) => more())]);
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
