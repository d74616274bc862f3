"""Bundles CodeMirror into the workbench, with the licence of each package in the bundle. It needs Node and npm.

To upgrade, change the versions in package.json, and run: python tools/editor_bundle/build.py
"""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENDOR = HERE.parents[1] / "interpreter" / "rulewright" / "workbench" / "static" / "vendor"
BANNER = "/* CodeMirror 6, bundled by tools/editor_bundle. See codemirror-licences.txt. */"


def notice(package: Path) -> str:
    about = json.loads((package / "package.json").read_text(encoding="utf-8"))
    (licence,) = package.glob("LICEN[CS]E*")
    return f"{about['name']} {about['version']}\n\n{licence.read_text(encoding='utf-8').strip()}\n"


def main() -> None:
    npm = shutil.which("npm") or "npm"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in ("package.json", "entry.js"):
            shutil.copy(HERE / name, folder)
        subprocess.run([npm, "install", "--no-package-lock", "--ignore-scripts"], cwd=folder, check=True)
        options = ["--bundle", "--minify", "--format=esm", "--target=es2022", "--metafile=used.json"]
        output = [f"--banner:js={BANNER}", f"--outfile={VENDOR / 'codemirror.js'}"]
        subprocess.run([npm, "exec", "--", "esbuild", "entry.js", *options, *output], cwd=folder, check=True)
        used = [Path(name).parts for name in json.loads((folder / "used.json").read_text())["inputs"]]
        packages = {parts[: 3 if parts[1][0] == "@" else 2] for parts in used if parts[0] == "node_modules"}
        notices = [notice(folder.joinpath(*parts)) for parts in sorted(packages)]
    (VENDOR / "codemirror-licences.txt").write_text(f"\n{'-' * 80}\n\n".join(notices), encoding="utf-8")


if __name__ == "__main__":
    main()
