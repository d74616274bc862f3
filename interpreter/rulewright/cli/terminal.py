"""What the terminal at hand can show."""

import shutil

_WIDEST = 110


def width() -> int:
    """Also where output is piped, lines are kept to a length that can be read."""
    return min(shutil.get_terminal_size((100, 24)).columns, _WIDEST)
