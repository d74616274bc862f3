"""Times loading and linting the largest bundled book, and the same book grown to ten times its size.

    python tools/bench_loading.py [--rounds N] [--times N] [--keep FOLDER]

The book grows by copies of its own entries under new names, and each modifier adjusts the copies too. Every
measurement is of a fresh process, with imports left out: the least CPU time of the rounds, and the peak memory.
"""

import argparse
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from rulewright import Limits
from rulewright.base.diagnostics import Findings
from rulewright.base.positions import SourceFile
from rulewright.book.model import words_of
from rulewright.book.shelf import bundled_books
from rulewright.source.reader import read_yaml

COPIED = ("constants", "tables", "roster", "rules", "conditions", "maneuvers", "examples")
MEASURE = """
import resource, sys, time, rulewright
import rulewright.formula.builder
rulewright.formula.builder._LONGEST_KEPT = 0  # Or the copies would share their parsed formulas.
work = getattr(rulewright, sys.argv[1])
work("play")
def used(): return time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
before = used()
found = work(sys.argv[2])
print(*(now - then for now, then in zip(used(), before)))
assert sys.argv[1] == "load" or all(one.severity == "warning" for one in found), found[0]
"""


def size_of(folder):
    return sum(len(file.read_text(encoding="utf-8")) for file in folder.glob("*.yaml"))


def sections_of(text):
    return read_yaml(SourceFile("", text), Findings(), Limits()).values


def entries(sections, *names):
    for section in (sections[name] for name in names if name in sections):
        yield from ((section.keys[name], value) for name, value in section.values.items())


def grown(text, suffixes, owners):
    sections, edits = sections_of(text), []
    for key, value in entries(sections, *COPIED):
        start, cut = text.rfind("\n", 0, key.span.start) + 1, key.span.end - key.quoted
        end = text.index("\n", value.span.end - 1) + 1
        edits.append((end, end, "".join(text[start:cut] + suffix + text[cut:end] for suffix in suffixes)))
    for _, modifier in entries(sections, "modifiers"):
        targets = [word.text for word in words_of(modifier.values["to"])]
        targets += [
            target.replace(".", f"{suffix}.", 1)
            for target in targets
            for suffix in suffixes * (target.partition(".")[0] in owners)
        ]
        edits.append((*modifier.values["to"].span[1:], f"[{', '.join(targets)}]"))
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def write_grown(book, folder, times):
    texts = {file.name: file.read_text(encoding="utf-8") for file in book.glob("*.yaml")}
    owners = {
        key.text for text in texts.values() for key, _ in entries(sections_of(text), "rules", "maneuvers")
    }
    folder.mkdir(parents=True, exist_ok=True)
    suffixes = []
    while size_of(folder) < times * size_of(book):
        for name, text in texts.items():
            (folder / name).write_text(grown(text, suffixes, owners), encoding="utf-8")
        suffixes.append(f"_copy{len(suffixes)}")
    return folder


def measure(work, folder):
    told = subprocess.run([sys.executable, "-c", MEASURE, work, folder], check=True, stdout=subprocess.PIPE)
    seconds, peak = map(float, told.stdout.split())
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--keep", type=Path, help="write the books here, and keep them")
    options = parser.parse_args()
    book = max((path for path in bundled_books().values() if path.is_dir()), key=size_of)
    print(f"{book.name}, Python {platform.python_version()}, best of {options.rounds}\n")
    print("| Work | Characters | Time | More memory | Time a character |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        folders = [write_grown(book, Path(options.keep or scratch, f"x{n}"), n) for n in (1, options.times)]
        for work in ("load", "lint") if options.rounds else ():
            rounds = [[measure(work, folder) for folder in folders] for _ in range(options.rounds)]
            best = [min(runs) for runs in zip(*rounds, strict=True)]
            for folder, (seconds, memory) in zip(folders, best, strict=True):
                ratio = seconds / size_of(folder) / (best[0][0] / size_of(folders[0]))
                print(
                    f"| `{work}` | {size_of(folder):,} | {seconds:.2f} s | {memory:.0f} MB | {ratio:.2f}x |"
                )


if __name__ == "__main__":
    main()
