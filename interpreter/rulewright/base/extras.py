"""Says how to install what an optional part needs, by a command that works for this install."""

import re
import sys
from importlib.util import find_spec

from rulewright.base.errors import InputError


def require(extra: str, purpose: str, *modules: str) -> None:
    """Refuses `purpose`, such as "the workbench", unless the modules of its extra are installed."""
    if not all(map(find_spec, modules)):
        raise InputError(
            f"{purpose} needs the '{extra}' extra; to install it, run: {_install_command(extra)}"
        )


def _install_command(extra: str) -> str:
    """Names the extra's own libraries, since the name 'rulewright' on PyPI is not ours."""
    from importlib.metadata import requires

    marked = (re.fullmatch(rf"(.+?) *; *extra == .{extra}.", line) for line in requires("rulewright") or ())
    libraries = " ".join(f'"{found[1]}"' for found in marked if found)
    return f'"{sys.executable}" -m pip install {libraries}'
