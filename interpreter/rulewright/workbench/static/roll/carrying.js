// Takes a question from one book to another, as far as it makes sense there.
import { words } from "../parts/dom.js";

const ruleIn = (outline, name) => outline.askable.find((one) => one.name === name);

/** A game and its house rules have the same rule. Two games may only have the same word for one. */
function isSameRule(from, to, name) {
  const [old, now] = [ruleIn(from, name), ruleIn(to, name)];
  return Boolean(now) && (to.stack.includes(old.book) || from.stack.includes(now.book));
}

function fits(from, to, what, path, value) {
  const [name, field] = path.split(".");
  const [old, now] = [from, to].map((outline) => ruleIn(outline, what).inputs.find((input) => input.name === name));
  const has = (outline, sheet) => Object.hasOwn(outline.fields[sheet] ?? {}, field) || outline.conditions[field] === sheet;
  if (old && !now) return false;
  if (field) return !has(from, old?.type ?? name) || has(to, now?.type ?? name);
  const offers = (outline, input) => [...input.choices, ...outline.parties.flatMap(({ members }) => members.map(([key]) => key))];
  return !old || !offers(from, old).includes(value) || offers(to, now).includes(value);
}

/** Takes out of `query` what the book `to` lacks, all of it if need be. Gives a sentence on that, if one is called for. */
export function carry(query, from, to) {
  const lost = [];
  const drop = (map, isKept, told) => {
    for (const [name, value] of [...map].filter((pair) => !isKept(...pair))) {
      map.delete(name);
      if (value) lost.push(told(name, value));
    }
  };
  drop(query.constants, (name) => Object.hasOwn(to.constants, name), words);
  const old = ruleIn(from, query.what);
  if (old && !isSameRule(from, to, old.name)) {
    query.what = "";
    const isSameGame = to.stack.includes(ruleIn(from, from.main)?.book) || from.stack.includes(ruleIn(to, to.main)?.book);
    return isSameGame ? `There is no ${words(old.name)} in ${to.id}, so this is another question.` : "";
  }
  if (old) drop(query.inputs, (path, value) => fits(from, to, old.name, path, value), (path, value) => words(value === "true" ? path : `${path} = ${value}`));
  const canVary = [...Object.keys(to.constants), ...(ruleIn(to, query.what)?.inputs.map(({ name }) => name) ?? [])];
  if (query.vary && !canVary.includes(query.vary)) {
    lost.push(`varying ${words(query.vary)}`);
    query.vary = query.over = "";
  }
  const [solved] = query.solve.split(/[.=]/);
  if (old && solved && !canVary.includes(solved.trim())) {
    lost.push(`solving for ${words(solved)}`);
    query.solve = "";
  }
  return lost.length ? `This is the same question, but ${to.id} has no place for: ${lost.join(", ")}.` : "";
}
