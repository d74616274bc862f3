// Search, the theme and the menu. The pages can be read without any of it. A book's text is only ever set as text.
"use strict";

const MOST_SHOWN = 30;
const root = document.documentElement;
const byId = (id) => document.getElementById(id);
root.classList.add("scripted");

// Some browsers refuse storage to a page that is opened from a folder.
function remembered(theme) {
  try {
    if (theme) localStorage.setItem("handbook-theme", theme);
    return localStorage.getItem("handbook-theme");
  } catch {
    return null;
  }
}
if (remembered()) root.dataset.theme = remembered();

function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const label = () => (byId("theme").textContent = isDark() ? "Light" : "Dark");
  byId("theme").addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    remembered(root.dataset.theme);
    label();
  });
  system.addEventListener("change", label);
  label();
}

function setUpMenu() {
  const menu = byId("menu");
  const current = document.querySelector("#chapters [aria-current]");
  const show = (open) => {
    root.classList.toggle("menu-open", open);
    menu.setAttribute("aria-expanded", open);
    (open ? current : menu).focus();
  };
  menu.addEventListener("click", () => show(!root.classList.contains("menu-open")));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && root.classList.contains("menu-open")) show(false);
  });
  byId("chapters").scrollTop = current.offsetTop - innerHeight / 2;
}

// Each character becomes one character, so that a match can be marked in the original.
const folded = (text) =>
  text.replace(/[^ -~]/g, (char) => char.normalize("NFD")[0]).toLowerCase().replace(/[_-]/g, " ").replace(/’/g, "'");

function matches(records, query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const phrase = words.join(" ");
  const found = [];
  for (const record of records) {
    const { name, body } = record;
    if (!words.every((word) => name.includes(word) || body.includes(word) || record.kind === word)) continue;
    const inName = words.filter((word) => name.includes(word)).length;
    const early = body.includes(phrase) ? 2 - Math.min(body.indexOf(phrase), 400) / 400 : 0;
    const startsAWord = (text) => ` ${text}`.includes(` ${phrase}`);
    const score = 100 * (name === phrase) + 30 * startsAWord(name) + 10 * startsAWord(body) + 5 * inName + early;
    found.push({ record, score });
  }
  found.sort((a, b) => b.score - a.score || a.record.name.length - b.record.name.length);
  return { words, records: found.map((one) => one.record) };
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// An entry that is found by its name is best shown by how it starts. The style sheet cuts the text to two lines.
function excerpt({ name, text, body }, words) {
  const word = words.find((one) => body.includes(one) && !name.includes(one));
  if (!word) return [text.slice(0, 300)];
  const start = body.indexOf(word);
  const end = start + word.length;
  const from = start < 60 ? 0 : text.lastIndexOf(" ", start - 40) + 1;
  return [from ? "… " : "", text.slice(from, start), element("mark", "", text.slice(start, end)), text.slice(end, end + 300)];
}

function setUpSearch() {
  const [box, panel, list] = ["search", "found", "results"].map(byId);
  let records;
  let chosen = 0;

  const open = (isOpen) => {
    panel.hidden = !isOpen;
    box.setAttribute("aria-expanded", isOpen);
    if (!isOpen) box.removeAttribute("aria-activedescendant");
  };
  const choose = (place) => {
    const options = [...list.children];
    if (!options.length) return box.removeAttribute("aria-activedescendant");
    chosen = (place + options.length) % options.length;
    options.forEach((option, number) => option.setAttribute("aria-selected", number === chosen));
    box.setAttribute("aria-activedescendant", options[chosen].id);
    options[chosen].scrollIntoView({ block: "nearest" });
  };
  const search = () => {
    records ??= window.handbookIndex.map(([title, kind, address, text]) => (
      { title, kind, address, text, name: folded(title), body: folded(text) }
    ));
    const found = matches(records, box.value);
    if (!found.words.length) return open(false);
    const count = found.records.length;
    byId("tally").textContent =
      count > MOST_SHOWN ? `The best ${MOST_SHOWN} of ${count} results`
      : count ? `${count} result${count === 1 ? "" : "s"}`
      : "Nothing found. Try fewer words.";
    list.replaceChildren(...found.records.slice(0, MOST_SHOWN).map((record, number) => {
      const option = element(
        "a", "", element("strong", "", record.title), " ", element("span", "badge", record.kind),
        element("span", "excerpt", ...excerpt(record, found.words)),
      );
      option.setAttribute("role", "option");
      return Object.assign(option, { href: record.address, id: `result-${number}`, tabIndex: -1 });
    }));
    open(true);
    choose(0);
  };

  box.addEventListener("input", search);
  box.addEventListener("focus", () => box.value && search());
  box.addEventListener("blur", () => open(false));
  // The box keeps the focus, or the list would close before the click lands.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => box.blur());
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") return open(false);
    if (panel.hidden || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (step) choose(chosen + step);
    else list.children[chosen]?.click();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === box || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
}

document.addEventListener("DOMContentLoaded", () => {
  setUpTheme();
  setUpMenu();
  setUpSearch();
  byId("print").addEventListener("click", () => print());
});
