"""Where the game's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(name: str) -> Path:
    """A path such as `data`: inside the package once built, beside it in a checkout."""
    built = _PACKAGE / name
    return built if built.exists() else _PACKAGE.parent / name


def built_in_coasts() -> dict[str, Path]:
    return {path.stem: path for path in shipped("assets").glob("maps/*.geojson")}
