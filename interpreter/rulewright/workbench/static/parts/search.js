// Searches a list as it is typed in.
import { words } from "./dom.js";

const plain = (text) => words(text).toLowerCase().trim();

/** `textsOf` gives an item's name and what is said of it. Names that start so come first, then those that have every word. */
export function matching(items, typed, textsOf) {
  const sought = plain(typed);
  const has = (text) => sought.split(/\s+/).every((word) => text.includes(word));
  const rank = (item) => {
    const [name, doc = ""] = textsOf(item).map((text) => plain(text ?? ""));
    return [name === sought, name.startsWith(sought), has(name), has(`${name} ${doc}`)].indexOf(true);
  };
  const ranked = items.map((item) => [rank(item), item]).filter(([at]) => at >= 0);
  return ranked.sort(([one], [other]) => one - other).map(([, item]) => item);
}
