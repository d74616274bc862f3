// Files from the GM's computer, picked or dropped, and files handed back to it. Their bytes travel as base64.
import { button, h } from "./dom.js";
import { Refusal } from "./server.js";

/** In all. As base64, this still fits in one request. */
const MOST_BYTES = 10_000_000;

const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Refusal({ message: `'${file.name}' cannot be read; if it is a folder, zip it or pick the files in it` }));
    reader.readAsDataURL(file);
  });

/** Gives `{name, content}` for each, with the content in base64. Throws a `Refusal`. */
export async function readFiles(files, mostBytes = MOST_BYTES) {
  if (files.reduce((sum, { size }) => sum + size, 0) > mostBytes) {
    const what = files.length > 1 ? "these files are too large together" : `'${files[0].name}' is too large`;
    throw new Refusal({ message: `${what}; the limit is ${mostBytes / 1e6} MB` });
  }
  return Promise.all(files.map(async (file) => ({ name: file.name, content: await base64Of(file) })));
}

/** A button that asks for files. `onfiles` gets an array of `File`s, for `readFiles`. */
export function filePicker(label, onfiles, { accept, multiple = false, style = "" } = {}) {
  const onchange = () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) onfiles(files);
  };
  const input = h("input", { type: "file", hidden: true, accept, multiple, onchange });
  return h("span", button(label, () => input.click(), style), input);
}

/** Lets files be dropped on `element`, which it gives back. */
export function dropZone(element, onfiles) {
  const on = (type, action) => element.addEventListener(type, (event) => holdsFiles(event) && action(event));
  on("dragover", (event) => (event.preventDefault(), element.classList.add("dropping")));
  on("dragleave", (event) => element.contains(event.relatedTarget) || element.classList.remove("dropping"));
  on("drop", (event) => {
    event.preventDefault();
    event.stopPropagation();
    element.classList.remove("dropping");
    if (event.dataTransfer.files.length) onfiles([...event.dataTransfer.files]);
  });
  return element;
}

const holdsFiles = (event) => event.dataTransfer?.types.includes("Files");

// A file that misses its zone would take the page's place.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => holdsFiles(event) && event.preventDefault());

export const bytesOf = (base64) => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));

/** `content` is text or bytes. */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
