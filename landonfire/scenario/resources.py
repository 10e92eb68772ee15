"""Where the game's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: str) -> Path:
    """`data` or `assets`: inside the package once built, beside it in a checkout."""
    built = _PACKAGE / folder
    return built if built.is_dir() else _PACKAGE.parent / folder
