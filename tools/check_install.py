"""Installs the project as its users would, and uses each install from a folder outside the checkout.

    python tools/check_install.py

One install is of a wheel, built by way of the source archive. The other is from the checkout's git URL, and
so is of the last commit. It needs git, and `build` from the `dev` extra.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHIPPED = {
    "interpreter/rulewright": "rulewright",
    "rulebooks": "rulewright/rulebooks",
    "schemas": "rulewright/schemas",
}
ATTACK = ["roll", "-b", "d6-house", "attack", "skill=5D+1", "difficulty=15", "damage=5D", "strength=3D"]


def run(*command: str | Path, folder: Path) -> str:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["RULEWRIGHT_CACHE"] = str(folder / "cache")
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def build_wheel(scratch: Path) -> Path:
    run(sys.executable, "-m", "build", "--outdir", scratch, ROOT, folder=scratch)
    [wheel] = scratch.glob("*.whl")
    wanted = {
        f"{inside}/{path.relative_to(ROOT / folder).as_posix()}"
        for folder, inside in SHIPPED.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith(".")
    }
    with zipfile.ZipFile(wheel) as archive:
        missing = (wanted | {"rulewright/py.typed", "rulewright/formula/grammar.lark"}) - set(
            archive.namelist()
        )
    if missing:
        sys.exit(f"the wheel lacks {', '.join(sorted(missing))}")
    return wheel


def try_install(requirement: str | Path, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    run(programs / "python", "-m", "pip", "install", requirement, folder=folder)
    rulewright = programs / "rulewright"
    first, cached = (
        run(rulewright, *ATTACK, "--seed", "1", "--format", "json", folder=folder) for _ in range(2)
    )
    if first != cached or not {"hit", "injury"} <= set(json.loads(first)["result"]):
        sys.exit(f"the attack went wrong:\n{first}\n{cached}")
    run(rulewright, "new", "thursday.yaml", "--extends", "d6-house", folder=folder)
    run(rulewright, "lint", "--strict", "thursday.yaml", folder=folder)
    run(rulewright, "test", "thursday.yaml", folder=folder)
    run(rulewright, "handbook", "-b", "thursday.yaml", "--output", "handbook", folder=folder)
    run(rulewright, "site", "-b", "thursday.yaml", "--output", "site", folder=folder)
    # This imports every command, so one that needs an extra in order to be listed fails here.
    run(rulewright, "--help", folder=folder)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for kind, requirement in {"wheel": build_wheel(scratch), "git": f"git+{ROOT.as_uri()}"}.items():
            try_install(requirement, scratch / kind)
            print(f"the {kind} install works")


if __name__ == "__main__":
    main()
