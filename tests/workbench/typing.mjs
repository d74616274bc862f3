// A GM who does anything at random, in any number of tabs. Python answers each line that this prints: see test_typing.py.
//
// Each word that is typed is unique. After every step, each must be somewhere that the page would show it: in a tab's
// editor, among the unsaved text that is on offer, in a file, or among the deleted files.
import { createInterface } from "node:readline";
import { manuscripts } from "./edit/manuscript.js";
import { DraftCopies } from "./parts/draft-copies.js";
import { Drafts } from "./parts/drafts.js";
import { storeIn } from "./parts/storage.js";

const FILES = ["a.yaml", "b.yaml", "c.yaml"];
const STEPS = 60;

const answers = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
async function python(job, parameters = {}) {
  console.log(JSON.stringify([job, parameters]));
  const { result, error } = JSON.parse((await answers.next()).value);
  if (error) throw new Error(error.message);
  return result;
}

const hidden = (value) => ({ value, writable: true });
const newStorage = (from) =>
  Object.defineProperties({ ...from }, {
    getItem: hidden(function (key) { return this[key] ?? null; }),
    setItem: hidden(function (key, value) { this[key] = value; }),
    removeItem: hidden(function (key) { delete this[key]; }),
  });
const settle = () => new Promise(setImmediate);

async function play(seed) {
  let state = seed * 7919 + 13;
  const random = () => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) / 2 ** 24;
  const pick = (items) => items[Math.floor(random() * items.length)];
  /** Each port has a storage of its own. A tab reaches the server only while that is on the tab's port. */
  const [storages, tabs, owed, story] = [[newStorage(), newStorage()], new Set(), new Set(), []];
  let [port, requests, words] = [0, [], 0];

  function open(at, session = newStorage()) {
    const tab = { at, session, file: pick(FILES) };
    // A page that has gone runs no more, but a request that it sent may still arrive.
    const call = (job, parameters) => new Promise((resolve, reject) => requests.push({ tab, job, parameters, resolve, reject }));
    const shared = storeIn(() => storages[at]);
    tab.drafts = new Drafts("draft", shared, storeIn(() => session), (dropped) => dropped && tab.copies.noteDropped(dropped));
    tab.copies = new DraftCopies(tab.drafts, shared, call);
    tab.manuscript = manuscripts(tab.drafts, call);
    tab.drafts.resume("folder");
    tab.manuscript(tab.file).look().catch(() => {});
    tabs.add(tab);
    return tab;
  }

  async function deliver(request, isLost) {
    const { tab, job, parameters, resolve, reject } = request;
    requests = requests.filter((other) => other !== request);
    const answer = tab.at === port ? await python(job, parameters).then((result) => ({ result }), (error) => ({ error })) : null;
    if (!tabs.has(tab)) return;
    if (!answer || isLost) reject(new Error("no answer"));
    else if (answer.error) reject(answer.error);
    else resolve(answer.result);
  }

  const close = (tab) => (tab.drafts.renew(true), tabs.delete(tab));
  const current = (tab) => tab.manuscript(tab.file);
  const type = (tab) => {
    if (current(tab).text === null) return;
    const word = `<${++words}>`;
    current(tab).type(`${current(tab).text}# ${word}\n`);
    owed.add(word);
  };
  const offer = (tab) => pick(tab.copies.others);
  const STEP = {
    type, typeAgain: type, typeMore: type, typeOn: type,
    save: (tab) => current(tab).save(),
    saveAgain: (tab) => current(tab).save(),
    saveCopy: (tab) => current(tab).saveCopy(),
    saveOver: (tab) => current(tab).saveOver(),
    discard: (tab) => current(tab).discard(),
    look: (tab) => current(tab).look(),
    openAnother: (tab) => tab.manuscript((tab.file = pick(FILES))).look(),
    follow: (tab, to = pick(FILES)) => to !== tab.file && current(tab).moveTo(tab.manuscript((tab.file = to))),
    takeOver: (tab, draft = offer(tab)) => draft && tab.manuscript((tab.file = draft.name)).takeOver(draft),
    copyDrafts: (tab) => tab.copies.sync(),
    hearOfStorage: (tab) => tab.drafts.renew(),
    newTab: () => open(port ?? 0),
    duplicate: (tab) => open(tab.at, newStorage(tab.session)),
    reload: (tab) => (close(tab), open(tab.at, tab.session)),
    close,
    crash: (tab) => tabs.delete(tab),
    crashAndRestore: (tab) => (tabs.delete(tab), open(tab.at, tab.session)),
  };
  const OUTSIDE = {
    restart: () => ((port = pick([0, 0, 0, 1, null])), python("restart")),
    // What another program overwrites or deletes once it has been saved is that program's doing.
    edit: async () => (await python("edit", { file: pick(FILES) })).forEach((word) => owed.delete(word)),
    remove: async () => (await python("remove", { file: pick(FILES) })).forEach((word) => owed.delete(word)),
    move: () => python("move", { file: pick(FILES), to: pick(FILES) }),
    rename: () => python("rename", { file: pick(FILES), name: pick(FILES), title: null }).catch(() => {}),
    delete: () => python("delete", { file: pick(FILES) }).catch(() => {}),
  };

  /** What a new tab would be offered at either address, with every open tab's own. */
  async function check() {
    const { files, copies } = await python("everything");
    const texts = [files, ...[...tabs].flatMap((tab) => tab.drafts.own.map(({ value }) => value.text))];
    for (const storage of storages) {
      const shared = storeIn(() => newStorage(storage));
      const drafts = new Drafts("draft", shared, storeIn(newStorage), () => {});
      drafts.resume("folder");
      const offered = new DraftCopies(drafts, shared, async () => copies);
      const dropped = shared.under(`dropped ${drafts.start}`).map(([key, revision]) => [key.split("/")[1], revision]);
      await offered.sync();
      texts.push(...offered.others.filter(({ id, revision }) => !dropped.some(([one, upTo]) => one === id && revision <= upTo)).map(({ value }) => value.text));
    }
    const lost = [...owed].filter((word) => !texts.some((text) => text.includes(word)));
    if (lost.length) throw new Error(`seed ${seed} lost ${lost} after: ${story.join(", ")}`);
  }

  await python("begin", { files: FILES.slice(0, 2) });
  for (let step = 0; step < STEPS; step++) {
    const tab = pick([...tabs]) ?? open(port ?? 0);
    const isOutside = random() < 0.15;
    const name = pick(Object.keys(isOutside ? OUTSIDE : STEP));
    story.push(isOutside ? name : `${name} ${[...tabs].indexOf(tab)} ${tab.file}`);
    if (isOutside) await OUTSIDE[name]();
    else Promise.resolve(STEP[name](tab)).catch(() => {});
    await settle();
    while (requests.length && random() < 0.75) {
      await deliver(pick(requests), random() < 0.15);
      await settle();
    }
    await check();
  }
  for (const tab of tabs) close(tab);
  await check();
  return words;
}

let typed = 0;
for (let seed = Number(process.argv[2]); seed < Number(process.argv[3]); seed++) typed += await play(seed);
console.log(JSON.stringify(["done", { typed }]));
process.exit(0);
