// An encounter as the form holds it, and the changes to it that need some care.
import { sentence, words } from "../parts/dom.js";

/** How formulas spell a name. */
export const identifier = (name) =>
  name
    .trim()
    .replaceAll(/[^\p{L}\p{N}_]+/gu, "_")
    .replaceAll(/^_+|_+$/g, "")
    .replace(/^(?=\d)/, "_");

export const newSide = (name) => ({ name, was: "", fighters: [] });

export function blankPlan(books, sides = [newSide("party"), newSide("foes")]) {
  return { file: "", text: "", title: "", books: [...books], sides, fight: {}, set: {}, rounds: "", party: null };
}

export const countOf = ({ fields }) => Number(fields.count || 1);

/** Those of a side whom the party has not replaced: on its own side, its allies. */
export const groupsOn = (plan, at) =>
  plan.sides[at].fighters.filter(({ fields }) => at !== plan.party?.side || fields.tags?.split(/[\s,[\]]/).includes("ally"));

export const groupsOf = (plan) => plan.sides.flatMap((_, at) => groupsOn(plan, at));

export function freeName(wanted, names) {
  const taken = new Set(names.map(identifier));
  for (let number = 1; ; number++) {
    // A number at the end would clash with those that a count gives.
    const name = number === 1 ? wanted : `${wanted} ${number <= 26 ? String.fromCharCode(64 + number) : `no${number}`}`;
    if (![name, `${name} 1`].some((one) => taken.has(identifier(one)))) return name;
  }
}

/** One more of a kind that the side has already, or else a new line. `others` are names to keep clear of. */
export function addFighter(plan, at, entry, others) {
  const fields = at === plan.party?.side ? { from: entry, tags: "ally" } : { from: entry };
  const isPlain = (group) => Object.keys(group.fields).every((key) => key in fields || key === "count");
  const alike = groupsOn(plan, at).find((group) => group.fields.from === entry && isPlain(group) && !/\d$/.test(group.name));
  if (alike) return void (alike.fields.count = String(countOf(alike) + 1));
  const name = freeName(sentence(words(entry)), [...others, ...plan.sides.flatMap(({ fighters }) => fighters.map((one) => one.name))]);
  plan.sides[at].fighters.push({ name, was: "", fields });
}

export function removeSide(plan, at) {
  plan.sides.splice(at, 1);
  if (plan.party?.side === at) plan.party = null;
  else if (plan.party?.side > at) plan.party.side--;
}

/** The side that a party is likeliest to be on. An encounter of foes alone gets one for it. */
export function seatFor(plan, members) {
  const tests = [
    ({ fighters }) => fighters.some(({ name }) => members.includes(name)),
    ({ name }) => name === "party",
    ({ fighters }) => !fighters.length,
  ];
  const found = tests.map((test) => plan.sides.findIndex(test)).find((at) => at >= 0);
  if (found === undefined && plan.sides.length < 2) plan.sides.unshift(newSide("party"));
  return found ?? 0;
}

/** The fields in which this fighter's place is kept. One of several first gets a line to themselves. */
export function fieldsOf(plan, name, members) {
  const member = plan.party && members.find((one) => identifier(one) === name);
  if (member) return (plan.party.places[member] ??= {});
  const own = groupsOf(plan).find((group) => identifier(group.name) === name && countOf(group) === 1);
  if (own) return own.fields;
  const [, stem, number] = name.match(/^(.*)_(\d+)$/) ?? [];
  const group = groupsOf(plan).find((one) => identifier(one.name) === stem && countOf(one) >= number);
  if (!group) return {};
  const { count, ...fields } = group.fields;
  const { fighters } = plan.sides.find((side) => side.fighters.includes(group));
  const each = Array.from({ length: count }, (_, at) => ({
    name: `${group.name} ${at + 1}`,
    was: at ? "" : group.was,
    fields: { ...fields },
  }));
  fighters.splice(fighters.indexOf(group), 1, ...each);
  return each[number - 1].fields;
}

/** From an address that names the sides, as in `red=guard,3*scout`. */
export function sidesIn(texts) {
  const read = texts.map((text) => {
    const [, name, entries] = text.match(/^([^=]*)=?(.*)$/s);
    return [
      name,
      entries
        .split(",")
        .filter(Boolean)
        .map((entry) => entry.match(/^(?:(\d{1,3})\*)?(.*)$/s).slice(1)),
    ];
  });
  const all = read.flatMap(([, entries]) => entries.map(([, entry]) => entry));
  const numbers = new Map();
  const numbered = (entry) => `${entry}_${numbers.set(entry, (numbers.get(entry) ?? 0) + 1).get(entry)}`;
  const groups = ([count = "1", from]) =>
    all.indexOf(from) === all.lastIndexOf(from)
      ? { name: from, was: "", fields: { from, count } }
      : Array.from({ length: count }, () => ({ name: numbered(from), was: "", fields: { from } }));
  return read.map(([name, entries]) => ({ name, was: "", fighters: entries.flatMap(groups) }));
}
