"""The licences of all that is in the app, worked out from the files that PyInstaller collected."""

import json
import os
import re
import sys
import sysconfig
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TEXTS = ROOT / "tools" / "licences"
BOOTLOADER = "pyinstaller"  # the package whose program starts the app
FONTS = (".otf", ".pfb", ".ttf", ".woff", ".woff2")
PREFACE = """\
Land on Fire carries the work of others. Each heading below is a file in this folder, with a
licence; under it is what that licence covers. CREDITS.md says where the maps and fonts came from.

This software is based in part on the work of the Independent JPEG Group, and of the FreeType Team.

pygame-ce and the libraries under the LGPL are unchanged, and each compiled one is a file of its own
that you may replace. Their sources are with their projects; pygame-ce's, with the recipes for the
libraries in its wheels, is at https://github.com/pygame-community/pygame-ce.
"""

Entry = tuple[str, str, str]  # PyInstaller's: the name in the app, the source, and the kind


class NoNotice(Exception):
    """Something in the app has no licence to go with it."""


def library_name(file: str) -> str:
    """`sdl2_image`, for `libSDL2_image-2-8d9ce0af.0.so.0` or `SDL2_image.dll`."""
    name = re.split(r"[-.]", Path(file).name.lower().removeprefix("lib"))[0]
    return re.sub(r"^python\d*$", "python", name)


def _licence_of(package: metadata.Distribution, folders: set[Path]) -> str:
    """Its own, and those of any code that it has copied into the `folders` that the app uses."""
    files = [
        file
        for file in package.files or ()
        if file.name == "LGPL.txt"  # pygame-ce's is among its docs
        or (
            re.search("(?i)licen[cs]e|copying|notice", str(file))
            and file.suffix not in (".py", ".pyc")
            and (".dist-info" in file.parts[0] or Path(str(file.locate())).parent in folders)
        )
    ]
    return "\n\n".join(file.read_text("utf-8") for file in files)


def _pythons_licence() -> str:
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return "\n\n".join(p.read_text("utf-8") for home in homes for p in home.glob("LICENSE*.txt"))


def _crates(package: metadata.Distribution, listed: str) -> Iterator[tuple[str, str | None]]:
    """Each Rust crate in the package's bill of materials, and its notice."""
    for bill in (file for file in package.files or () if "sboms" in file.parts):
        for crate in json.loads(bill.read_text("utf-8")).get("components", ()):
            if crate.get("purl", "").startswith("pkg:cargo/") and crate.get("scope") != "excluded":
                offered = " OR ".join(each.get("expression", "") for each in crate["licenses"])
                notice = "rust-crates" if f"Crate: {crate['name']}\n" in listed else None
                if "Apache-2.0" in offered.split(" OR "):
                    notice = "Apache-2.0"
                yield f"the crate {crate['name']} {crate['version']}, in {package.name}", notice


def notices(entries: list[Entry]) -> dict[str, str]:
    """The files of the app's `licences` folder, by name. Raises NoNotice."""
    index = tomllib.loads((TEXTS / "index.toml").read_text("utf-8"))
    assets = {
        path.stem.removeprefix("LICENSE-"): path for path in (ROOT / "assets").rglob("LICENSE-*")
    }
    paths = assets | {path.stem: path for path in TEXTS.glob("*.txt")}
    texts = {name: path.read_text("utf-8") for name, path in paths.items()}
    texts["python"] = _pythons_licence()
    packages = {package.name.lower(): package for package in metadata.distributions()}
    owners = {
        os.path.normcase(os.path.abspath(file.locate())): name
        for name, package in packages.items()
        for file in package.files or ()
    }
    covered: defaultdict[str | None, set[str]] = defaultdict(set)  # under None, what has no notice
    covered["python"].add(f"Python {sys.version.split()[0]}")
    for name, path in assets.items():
        covered[name].add(f"the {path.parent.name}")
    inside = {BOOTLOADER}
    for name, source, kind in entries:
        owner = owners.get(os.path.normcase(os.path.abspath(source)), "python")
        inside.add(owner)
        file = Path(name).name
        if kind == "EXTENSION":
            needs, file = index["modules"].get(owner), f"the compiled modules of {owner}"
        elif kind == "BINARY":
            needs = index["libraries"].get(library_name(name))
        elif kind == "DATA" and file.lower().endswith(FONTS):
            needs = next((n for fonts, n in index["fonts"].items() if fnmatch(file, fonts)), None)
        else:
            continue
        for notice in [None] if needs is None else needs:
            covered[notice].add(file)
    folders = {Path(source).parent for _, source, _ in entries}
    for name in inside - {"python", "landonfire"}:
        texts[name] = _licence_of(packages[name], folders)
        covered[name].add(f"{packages[name].name} {packages[name].version}")
        for crate, notice in _crates(packages[name], texts["rust-crates"]):
            covered[notice].add(crate)

    lacking = [
        what for notice in covered if not texts.get(notice or "") for what in covered[notice]
    ]
    if lacking:
        raise NoNotice(f"No licence for {', '.join(sorted(lacking))}: see {TEXTS / 'index.toml'}")
    names = sorted(map(str, covered), key=str.lower)
    contents = ["\n    ".join([f"{name}.txt", *sorted(covered[name])]) for name in names]
    readme = "\n\n".join([PREFACE, *contents]) + "\n"
    return {"README.txt": readme} | {f"{name}.txt": texts[name] for name in names}
