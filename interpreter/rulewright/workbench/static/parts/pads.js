// The ways to enter real dice by touch. A pad's keys each give the box's next text, and say whether that is all of it.
import { words } from "./dom.js";

const DIGITS = [..."1234567890"];
const itemsIn = (text) => text.split(/[\s,]+/).filter(Boolean);
const countOf = (kinds) => kinds.reduce((sum, { count }) => sum + count, 0);
const hasSymbols = (kinds) => kinds.some(({ faces }) => !faces);

/** Without its last face, or its last count. */
export const withoutTheLast = (text) =>
  text.replace(/[\s,]*((?<!total \d*)\d+ (?=[^\d\s,]+\s*$)(?!then))?[^\s,]+[\s,]*$/, "").replace(/^total$/, "");

/** If an entry stops just short of one die's face, as after Back or a reload, what it wants: a key must add to it, not start again. */
export function wantedAfter(text, { kinds, counts }) {
  const so_far = text.trim();
  const last = itemsIn(text).at(-1);
  const isAgain = /\bthen\b/.test(text) && (last === "then" || kinds.some(({ again }) => again.includes(last)));
  const isNamed = ({ word }) => /\D/.test(word) && so_far.endsWith(` ${word}`) && !counts?.symbols.map(words).includes(word);
  // Of several dice that may be thrown again, the largest has keys for them all.
  const size = ({ again, buttons }) => again.length && (buttons.length || Infinity);
  const kind = isAgain ? kinds.reduce((one, other) => (size(other) > size(one) ? other : one)) : kinds.find(isNamed);
  const question = isAgain ? "What does the die that is thrown again show?" : `What does the ${kind?.name} show?`;
  return kind ? { so_far, kinds: [{ ...kind, count: 1 }], question } : null;
}

/** Die by die. `start` is what stands before these faces in the box. */
export function facesPad(kinds, text, start = "") {
  const all = countOf(kinds);
  // A full box holds a throw that was refused or is being corrected, so a key starts it again.
  const isFresh = itemsIn(text).length >= all || /^total\b/.test(text);
  const given = isFresh ? [] : itemsIn(text);
  const between = hasSymbols(kinds) ? ", " : " ";
  const kindAt = (place) => kinds.find(({ count }) => (place -= count) < 0);
  const kind = kindAt(given.length);
  const title = (at) => (all > 1 ? `Die ${at + 1} of ${all}: ${kindAt(at).name}` : "");
  // A die with too many faces for a key each is given digit by digit, so its last number may not be whole yet.
  const typing = /\d$/.test(text) && itemsIn(text).length <= all ? itemsIn(text).length - 1 : -1;
  if (!kind.buttons.length || (typing >= 0 && !kindAt(typing).buttons.length)) {
    const keys = DIGITS.map((label) => ({ label, text: start + text.trimStart() + label }));
    const next = typing >= 0 && typing < all - 1 && { label: "Next die", text: `${start}${text.trim()} ` };
    if (typing < 0 || !kindAt(typing).buttons.length) return { title: title(typing < 0 ? given.length : typing), keys: [...keys, next].filter(Boolean) };
    return { title: title(typing), keys: [next].filter(Boolean) };
  }
  const isDone = given.length === all - 1;
  const after = isDone ? "" : between;
  const key = (face) => ({ label: words(face).replaceAll("+", " + "), text: start + [...given, face].join(between) + after, isDone });
  return { title: title(given.length), keys: kind.buttons.map(key) };
}

const faces = {
  fits: () => true,
  wrote: () => true,
  title: ({ kinds }) => (hasSymbols(kinds) ? "Die by die" : "Faces"),
  pad({ kinds, total, no_total }, text) {
    const isOne = countOf(kinds) === 1;
    const inOrder = kinds.length > 1 ? ", in that order" : "";
    const hint = isOne
      ? `Type or pick what it shows${kinds[0].faces && `: ${kinds[0].faces}, without any bonus`}.`
      : `Type or pick the faces${inOrder}${total ? `, or type ${total.words}, without any bonus` : ""}. ${no_total}`;
    return { ...facesPad(kinds, text), hint, example: isOne ? "its face" : `${countOf(kinds)} faces` };
  },
};

const total = {
  fits: (dice) => dice.total && !dice.counts,
  wrote: (entry, { kinds }) => /total|=/.test(entry) || (itemsIn(entry).length === 1 && countOf(kinds) > 1),
  title: () => "Total",
  pad({ total: { words: what, bonus, buttons } }, text) {
    const digits = /^(?:total )?(\d*)$/.exec(text)?.[1] ?? "";
    const keys = buttons.length
      ? buttons.map((label) => ({ label, text: `total ${label}`, isDone: true }))
      : DIGITS.map((label) => ({ label, text: `total ${digits}${label}` }));
    return { title: "", keys, hint: `Give ${what}. ${bonus}`, example: "the total" };
  },
};

const counts = {
  fits: (dice) => dice.counts,
  wrote: (entry) => /\d/.test(entry) && /[^\d\s,]/.test(entry),
  title: () => "Counts",
  pad({ counts: { symbols, note }, total: numbers }, text) {
    const oneMore = (name) => {
      const items = text.split(",").map((item) => item.trim()).filter((item) => item && item !== "blank");
      const at = items.findIndex((item) => item.replace(/^\d+ /, "") === name);
      if (at < 0) items.push(`1 ${name}`);
      else items[at] = `${Number(/^\d+/.exec(items[at]) ?? 1) + 1} ${name}`;
      return { label: name, text: items.join(", ") };
    };
    const keys = [...symbols.map(words).map(oneMore), { label: "none at all", text: "blank", isDone: !numbers }];
    const sum = numbers ? ` Add “total” and ${numbers.words}.` : "";
    const example = symbols.slice(0, 2).map((name, at) => `${2 - at} ${words(name)}`).join(", ");
    return { title: "", keys, hint: `Type the counts, or pick each symbol as often as it shows. ${note}${sum}`, example };
  },
};

/** The first that fits is the usual one. */
export const PADS = { counts, faces, total };
