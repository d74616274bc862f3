// One member: how they are doing, then who they are and what they carry.
import { button, h, words } from "../parts/dom.js";
import { firstClick } from "../parts/once.js";
import { label } from "./controls.js";

function gauge({ name, value, most }) {
  const share = Number(value) / Number(most);
  const bar =
    Number.isFinite(share) &&
    h("span.gauge-bar", { "aria-hidden": "true", class: share <= 0.5 && "low", style: { "--share": Math.max(0, Math.min(1, share)) } });
  return h("p.gauge", h("span", `${label(name)} `, h("b", value), most && ` of ${most}`), bar);
}

const pairs = (style, list) =>
  list.length > 0 &&
  h(
    `dl.${style}`,
    list.map(([name, value]) => h("div", h("dt", label(name)), h("dd", value))),
  );

export function memberCard(page, member) {
  const { name, record, card } = member;
  const action = (text, onclick, style = "quiet") =>
    button(text, onclick, style, { "aria-label": `${text}: ${name}`, name: `${text} ${name}` });
  const asking = { file: page.file, name };
  const marks = card
    ? [...card.spent.map((text) => h("span.tag", text)), ...card.conditions.map((text) => h("span.tag.condition", text))]
    : [];
  // What an import had no field for stays under Notes, in the form.
  const notes = record.values.doc?.split(/^Left out:$/m)[0].trim();
  const isFresh = card && !card.standing && !marks.length && !card.status.length;
  const facts = card && [
    h("div.member-state", card.status.map(gauge), marks.length > 0 && h("p.marks", marks), isFresh && h("p.marks", h("span.tag", "fresh"))),
    pairs("scores", card.scores),
    pairs("carried", [...card.gear, ...card.supplies]),
  ];
  return h(
    "section.card.member",
    { "aria-label": name, class: card?.standing && "down" },
    h(
      "header",
      h("h2", name),
      card?.standing ? h("span.tag.fallen", card.standing) : h("span.hint", label(words(record.start.split("(")[0]))),
    ),
    notes && h("p.doc.notes", notes),
    facts || h("p.field-error", "Something on this sheet does not fit the book. Edit shows what."),
    h(
      "div.row.member-tools",
      action("Edit", () => page.edit(member, false), ""),
      card && action("State", () => page.edit(member, true), ""),
      action("Copy", firstClick(() => page.change("copy-member", asking, (copy) => `${copy.name} is a copy of ${name}.`))),
      action("Remove", firstClick(() => page.change("remove-member", asking, () => `${name} has left the party.`))),
    ),
  );
}
