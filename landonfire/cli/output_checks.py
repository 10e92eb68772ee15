"""Check, before any work is done, that a command will be able to write its file."""

import os
import re
from pathlib import Path

from ..scenario.files.safe_write import is_read_only
from .terminal import BadInput

_ENDINGS = {
    "PNG": ("png",),
    "PDF": ("pdf",),
    "CSV": ("csv", "txt"),
    "HTML": ("html", "htm", "txt"),
    "TOML": ("toml", "txt"),
}
# These endings name a known format. Any other is accepted for every kind of file.
_FORMATS = re.compile(
    "png|jpe?g|gif|bmp|tiff?|webp|avif|heic|tga|ico|svgz?|pdf|e?ps|x?html?|md|txt|rtf|tex|docx?|"
    "pptx?|od[tsp]|xls[xmb]?|[ct]sv|parquet|sqlite|db|(geo)?jsonl?|xml|ya?ml|toml|py|zip|gz"
)


def check_ending(path: Path, kind: str) -> None:
    ending = path.suffix.lower().removeprefix(".")
    if ending not in _ENDINGS[kind] and _FORMATS.fullmatch(ending):
        better = path.with_suffix(f".{_ENDINGS[kind][0]}")
        raise BadInput(f"{path}: this is written as {kind}, not {ending.upper()}; name it {better}")


def check_writable(path: Path, *, replace: bool = True) -> None:
    if path.is_dir():
        raise BadInput(f"{path}: is a folder")
    if not path.parent.is_dir():
        raise BadInput(f"{path}: there is no folder {path.parent}")
    if not os.access(path.parent, os.W_OK):
        raise BadInput(f"{path}: its folder is read-only")
    if is_read_only(path):
        raise BadInput(f"{path}: is read-only")
    if path.exists() and not replace:
        raise BadInput(f"{path}: already exists; choose another name, or add --force")


def check_result_file(path: Path, kind: str = "PNG") -> None:
    """Let results replace older results, but never a scenario, a bot or a save."""
    check_writable(path)
    if path.suffix.lower() in (".toml", ".py", ".json") and path.exists():
        raise BadInput(f"{path}: already exists, and is not a file of results")
    check_ending(path, kind)
