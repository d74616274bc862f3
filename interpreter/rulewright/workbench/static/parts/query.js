// A question about a rule, and its form in the address.

const WORDS = ["what", "of", "given", "vary", "over", "solve", "chance"];
const MAPS = { "in.": "inputs", "set.": "constants" };

export function queryIn(params) {
  const query = { what: "", inputs: new Map(), constants: new Map(), of: "", given: "", vary: "", over: "", solve: "", chance: "" };
  for (const [name, value] of params) {
    if (WORDS.includes(name)) query[name] = value;
    for (const [prefix, map] of Object.entries(MAPS)) {
      if (name.startsWith(prefix)) query[map].set(name.slice(prefix.length), value);
    }
  }
  return query;
}

export const pairsOf = (query) => [
  ["what", query.what],
  ...Object.entries(MAPS).flatMap(([prefix, map]) => [...query[map]].map(([name, value]) => [prefix + name, value])),
  ...WORDS.slice(1).map((name) => [name, query[name]]),
];

const filled = (map) => Object.fromEntries([...map].filter(([, value]) => value.trim()));

export const rollArguments = (query) => ({ what: query.what, inputs: filled(query.inputs), constants: filled(query.constants) });

export const oddsArguments = (query) => ({
  ...rollArguments(query),
  of: query.of.trim() || null,
  given: query.given.trim() || null,
  vary: query.vary || null,
  over: query.over,
});
