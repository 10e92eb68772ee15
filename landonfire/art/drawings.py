"""The shipped SVG files. A period's own folder holds only those that it draws otherwise."""

from functools import cache
from pathlib import Path

from ..scenario.resources import shipped_folder


@cache
def _files(folder: str, period: str | None) -> dict[str, Path]:
    """Return the files by name, so that no name from a scenario is ever made into a path."""
    root = shipped_folder("assets") / folder
    own = (root / period).glob("*.svg") if period else ()
    return {path.stem: path for path in (*root.glob("*.svg"), *own)}


def has_drawing(folder: str, name: str) -> bool:
    return name in _files(folder, None)


@cache
def drawing(folder: str, name: str, period: str | None = None) -> str:
    """Return a drawing's SVG elements."""
    svg = _files(folder, period)[name].read_text(encoding="utf-8")
    return svg[svg.index(">", svg.index("<svg")) + 1 : svg.rindex("</svg>")]
