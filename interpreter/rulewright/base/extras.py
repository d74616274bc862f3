"""Says how to install an optional part, or a later release, by a command that works for this install.

No command asks for 'rulewright' by name, since that name on PyPI is not ours.
"""

import json
import re
import shlex
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from rulewright.base.data import data_folder
from rulewright.base.errors import InputError


def require(extra: str, purpose: str, *modules: str) -> None:
    """Refuses `purpose`, such as "the workbench", unless the modules of its extra are installed."""
    if not all(map(find_spec, modules)):
        # A clone that is run in place may have no record of its extras, or an old one.
        wanted = _libraries(extra) or ["-e", f"{_clone_in_use() or '.'}[{extra}]"]
        raise InputError(f"{purpose} needs the '{extra}' extra; to install it, run: {_install(*wanted)}")


def how_to_upgrade() -> str:
    """From wherever this install came, which its installer noted in direct_url.json."""
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    if clone := _clone_in_use():
        return f"to upgrade, bring {clone} up to date, then run: {_install('-e', str(clone))}"
    origin = json.loads(_recorded("direct_url.json") or "{}")
    if "vcs_info" in origin:
        address = f"{origin['vcs_info']['vcs']}+{origin['url']}"
        return f"to upgrade, run: {_install('--upgrade', address)}"
    if "dir_info" in origin:
        folder = url2pathname(urlsplit(origin["url"]).path)
        return f"to upgrade, bring {folder} up to date, then run: {_install('--upgrade', folder)}"
    return f"to upgrade, get a later release, and in its folder run: {_install('--upgrade', '.')}"


def _clone_in_use() -> Path | None:
    top = data_folder("rulebooks").parent
    return top if (top / "pyproject.toml").is_file() else None


def _recorded(name: str) -> str:
    from importlib.metadata import PackageNotFoundError, distribution

    with suppress(PackageNotFoundError):
        return distribution("rulewright").read_text(name) or ""
    return ""


def _libraries(extra: str) -> list[str]:
    return re.findall(rf"^Requires-Dist: (.+?) *; *extra == .{extra}.$", _recorded("METADATA"), re.MULTILINE)


def _install(*wanted: str) -> str:
    if find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install"]
    elif _recorded("INSTALLER").strip() == "uv":
        installer = ["uv", "pip", "install", "--python", sys.executable]
    else:
        installer = ["pip", "--python", sys.executable, "install"]
    return " ".join(map(_quoted, [*installer, *wanted]))


def _quoted(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    # Command Prompt knows only double quotes, and PowerShell takes a quoted first word for mere text.
    return word if re.fullmatch(r"[\w.:\\/+-]+", word) else f'"{word}"'
