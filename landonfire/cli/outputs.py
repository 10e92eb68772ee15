"""Checks made before any work is done: can its file be written, and is its extra ready?"""

import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from ..scenario.writing import is_read_only
from .terminal import BadInput

_EXTRAS = {"cluster": ("distributed",)}
_ENDINGS = {
    "PNG": ("png",),
    "PDF": ("pdf",),
    "CSV": ("csv", "txt"),
    "HTML": ("html", "htm", "txt"),
    "TOML": ("toml", "txt"),
}
# Any other ending, or none, promises nothing.
_FORMATS = re.compile(
    "png|jpe?g|gif|bmp|tiff?|webp|avif|heic|tga|ico|svgz?|pdf|e?ps|x?html?|md|txt|rtf|tex|docx?|"
    "pptx?|od[tsp]|xls[xmb]?|[ct]sv|parquet|sqlite|db|(geo)?jsonl?|xml|ya?ml|toml|py|zip|gz"
)


def need_extra(extra: str, purpose: str) -> None:
    if not all(map(find_spec, _EXTRAS[extra])):
        absent = ", which is not in the desktop app" * hasattr(sys, "frozen")
        elsewhere = f"; or anywhere: pip install {' '.join(_EXTRAS[extra])}" * (not absent)
        raise BadInput(
            f"{purpose} needs the {extra} extra{absent}. In a clone, run: pip install "
            f'".[{extra}]"{elsewhere}'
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
    """Results replace older ones freely, but a slip must not cost a scenario or a bot."""
    check_writable(path)
    if path.suffix.lower() in (".toml", ".py", ".json") and path.exists():
        raise BadInput(f"{path}: already exists, and is not a file of results")
    check_ending(path, kind)
