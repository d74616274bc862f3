// What each column of a dropped table is read as, with a menu to say otherwise.
import { field, h, menu, words } from "../parts/dom.js";
import { label } from "./controls.js";

const ROLES = { name: "Name", from: "From", doc: "Notes" };

/** `chosen` has, by heading, the heading that the GM has given in its place. `choose` takes all of those anew. */
export function columnMenus(columns, sheets, chosen, choose) {
  const fieldsOf = (sheet) =>
    Object.entries(sheets[sheet]?.fields ?? {}).filter(([, one]) => !one.is_fixed && !sheets[one.of]?.is_condition);
  const named = (sheet, start = "") =>
    fieldsOf(sheet)
      .map(([name]) => [start + name, label(start + name)])
      .sort();
  const one = ({ heading, read_as: readAs, sheet }, at) => {
    const holder = sheet || "fighter";
    const held = fieldsOf(holder).filter(
      ([, { of, kind }], place, all) => kind === "sheet" && all.findIndex(([, other]) => other.of === of) === place,
    );
    const picked = chosen[heading] ?? "";
    const options = [
      ["", picked ? "As it is headed" : readAs ? (ROLES[readAs] ?? label(readAs)) : "Not known"],
      ...Object.values(ROLES).filter((role) => picked || role !== ROLES[readAs]),
      { group: "Fields", options: named(holder) },
      ...held.map(([name, { of }]) => ({ group: label(name), options: named(of, `${name} `) })),
    ];
    const onchange = ({ target }) => choose({ ...chosen, [heading]: target.value });
    const isOther = picked && readAs && picked !== readAs && !ROLES[readAs];
    const made = field(heading, menu({ name: `column ${at}`, onchange }, options, picked), isOther && `Read as ${words(readAs)}.`);
    made.classList.toggle("unknown", !readAs);
    return made;
  };
  return h("div.record-fields", columns.map(one));
}
