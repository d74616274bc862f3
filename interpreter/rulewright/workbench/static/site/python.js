// A Web Worker: it loads Python, and then does the page's jobs one at a time.
import { entriesOf, inTransaction, openDatabase } from "./database.js";
import { filesUnder, Mirror, writeFile } from "./mirror.js";

const COMPILED = "/compiled";
const LIBRARY = "library.zip";
const RELEASE = new URL("..", import.meta.url);
const QUIET_MILLISECONDS = 1000;

// Modules are unpacked, Python's own too, since those in an archive are compiled again on every visit.
const UNPACK = `
import glob, os, sys, zipfile

def unpack(archive, folder):
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder)
        for name in opened.namelist():
            os.utime(f"{folder}/{name}", (0, 0))
    return folder

[library] = glob.glob("/lib/python*.zip")
sys.path[:] = [unpack("/python.zip", "/rulewright"), unpack(library, "/python")]
sys.pycache_prefix, sys.dont_write_bytecode = "${COMPILED}", False
`;
const COMPILE_LIBRARY = `
from rulewright.site.next_visit import compile_library
compile_library(library, "/python", "${COMPILED}/${LIBRARY}")
`;

let python, mirror, ask, token, keeping;
let compiled = { database: null, names: new Set() };

/** Tells the page of each piece that arrives, Pyodide's own downloads included. */
function countDownloads() {
  const plainFetch = fetch;
  let bytes = 0;
  globalThis.fetch = async (...request) => {
    const response = await plainFetch(...request).catch((error) => fail(error, true));
    if (!response.ok) fail(new Error(`${response.url} answered ${response.status}`), true);
    const counter = new WritableStream({ write: (piece) => postMessage({ loading: (bytes += piece.length) }) });
    response.clone().body.pipeTo(counter).catch((error) => postMessage({ failed: String(error), isDownload: true }));
    // A browser compiles it only under this type, which not every host knows.
    const headers = { "content-type": "application/wasm" };
    const isMistyped = response.url.endsWith(".wasm") && response.headers.get("content-type") !== headers["content-type"];
    return isMistyped ? new Response(response.body, { headers }) : response;
  };
}

/** The page is told at once, since Pyodide would only log a failed download, and wait for ever. */
function fail(error, isDownload = false) {
  postMessage({ failed: String(error), isDownload });
  throw error;
}

async function load({ site, sitePath, pyodide: { address, suffix }, start }) {
  countDownloads();
  const indexURL = new URL(address, site).href;
  const archive = fetch(new URL("python.zip", RELEASE)).then((response) => response.arrayBuffer());
  const kept = keptModules(sitePath).catch(() => new Map());
  const scripts = ["pyodide", "pyodide.asm"].map((name) => import(indexURL + name + suffix));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(scripts).catch((error) => fail(error, true));
  const library = (await kept).get(LIBRARY);
  python = await loadPyodide({ indexURL, createPyodideModule, ...(library && { stdLibURL: URL.createObjectURL(new Blob([library])) }) });
  python.FS.writeFile("/python.zip", new Uint8Array(await archive));
  python.FS.mkdirTree(COMPILED);
  for (const [name, content] of await kept) writeFile(python.FS, `${COMPILED}/${name}`, content);
  python.runPython(UNPACK);
  // The page keeps drafts under this folder's name, which must differ from site to site.
  mirror = new Mirror(python.FS, `/files/${encodeURIComponent(sitePath)}`);
  ask = python.pyimport("rulewright.site.inside").answerer((line) => postMessage({ line }), isCalledOff, JSON.stringify(start));
  postMessage({ ready: true });
}

/** No message reaches a busy worker, and a static host cannot allow shared memory. So the page revokes an address. */
function isCalledOff() {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", token, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** What an earlier visit to this release compiled. */
async function keptModules(sitePath) {
  const database = await openDatabase("compiled", sitePath, "modules");
  const modules = await inTransaction(database, "readwrite", async (tables) => {
    const found = await entriesOf(tables.modules);
    const isOurs = found.get("") === RELEASE.href;
    if (!isOurs) tables.modules.clear();
    if (!isOurs) tables.modules.put(RELEASE.href, "");
    found.delete("");
    return isOurs ? found : new Map();
  });
  compiled = { database, names: new Set(modules.keys()) };
  return modules;
}

function keepModules() {
  const { database, names } = compiled;
  if (!database) return;
  if (!names.has(LIBRARY)) python.runPython(COMPILE_LIBRARY);
  const fresh = filesUnder(python.FS, COMPILED).filter(([name]) => !names.has(name) && names.add(name));
  const put = async ({ modules }) => fresh.forEach(([name]) => modules.put(python.FS.readFile(`${COMPILED}/${name}`), name));
  // They only save time, so a full disk is no fault.
  if (fresh.length) inTransaction(database, "readwrite", put).catch(() => {});
}

function work({ job, parameters, changes, ...message }) {
  clearTimeout(keeping);
  token = message.token;
  mirror.take(changes);
  postMessage({ answer: ask(job, parameters), changes: mirror.changes() });
  keeping = setTimeout(keepModules, QUIET_MILLISECONDS);
}

addEventListener("message", async ({ data }) => {
  try {
    await (data.job ? work(data) : load(data));
  } catch (error) {
    console.error(error);
    postMessage({ failed: String(error) });
  }
});
