"""Checks made before any work is done: can its file be written, and is its extra installed?"""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from .terminal import BadInput

_EXTRAS = {"lab": ("matplotlib", "jinja2", "optuna", "tomlkit"), "cluster": ("distributed",)}


def need_extra(extra: str, purpose: str) -> None:
    if not all(map(find_spec, _EXTRAS[extra])):
        absent = ", which is not in the desktop app" * hasattr(sys, "frozen")
        elsewhere = f"; or anywhere: pip install {' '.join(_EXTRAS[extra])}" * (not absent)
        raise BadInput(
            f"{purpose} needs the {extra} extra{absent}. In a clone, run: pip install "
            f'".[{extra}]"{elsewhere}'
        )


def check_writable(path: Path, *, replace: bool = True) -> None:
    if path.is_dir():
        raise BadInput(f"{path}: is a folder")
    if not path.parent.is_dir():
        raise BadInput(f"{path}: there is no folder {path.parent}")
    if not os.access(path.parent, os.W_OK):
        raise BadInput(f"{path}: its folder is read-only")
    if path.exists() and not replace:
        raise BadInput(f"{path}: already exists; choose another name, or add --force")


def check_result_file(path: Path) -> None:
    """Results replace older ones freely, but a slip must not cost a scenario or a bot."""
    check_writable(path)
    if path.suffix.lower() in (".toml", ".py", ".json") and path.exists():
        raise BadInput(f"{path}: already exists, and is not a file of results")
