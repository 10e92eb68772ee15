"""Where the game's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped_folder(name: str) -> Path:
    """Return the path of a file such as `data`, in the built package or beside a checkout's."""
    built = _PACKAGE / name
    return built if built.exists() else _PACKAGE.parent / name


def built_in_coasts() -> dict[str, Path]:
    return {path.stem: path for path in shipped_folder("assets").glob("maps/*.geojson")}
