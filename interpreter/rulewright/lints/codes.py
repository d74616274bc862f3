"""Every code that a finding can have. They are written in `codes.toml`."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from rulewright.base.diagnostics import Severity


@dataclass(frozen=True, slots=True)
class Code:
    name: str
    summary: str
    help: str
    example: str = ""
    """The body of `example.yaml`."""
    beside: dict[str, str] = field(default_factory=dict)
    """The bodies of the books that the example extends, by id."""
    encounter: dict[str, str] = field(default_factory=dict)
    """The bodies of encounter files, by name."""
    format: int = 1
    command: str = "lint example.yaml"
    severities: list[Severity] = field(default_factory=lambda: ["error"])

    @property
    def files(self) -> dict[str, str]:
        bodies = {**self.beside, "example": self.example} if self.example else {}
        return {
            f"{name}.yaml": f"format: {self.format}\n{key}: {name}\n{body}"
            for key, files in (("id", bodies), ("encounter", self.encounter))
            for name, body in files.items()
        }


@cache
def all_codes() -> dict[str, Code]:
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: Code(name, **written[name]) for name in sorted(written)}
