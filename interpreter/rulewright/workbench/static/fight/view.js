// Fight: the fights and encounters that there are, or the one that the address names.
import { showBuilder } from "../encounter/builder.js";
import { namesOne } from "../encounter/draft.js";
import { showLists } from "./lists.js";
import { Table } from "./table.js";

export function show(main, params, signal) {
  if (params.get("file")) return new Table(params.get("file"), signal).open(main);
  return namesOne(params) ? showBuilder(main, params, signal) : showLists(main, signal);
}
