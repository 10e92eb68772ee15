# PyInstaller's recipe for the desktop app. tools/build_app.py runs it, and sets ICON.
import os
import sys
from importlib.metadata import files, version
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

root, icon = Path(SPECPATH).parent, os.environ["ICON"]
analysis = Analysis(
    [str(root / "main.py")],
    datas=[
        (str(root / "data"), "landonfire/data"),
        (str(root / "assets"), "landonfire/assets"),
        (str(root / "CREDITS.md"), "landonfire"),
    ],
    # tomli's compiled part has a name that changes with each release, and is imported from C.
    hiddenimports=[
        *(file.name.partition(".")[0] for file in files("tomli") if "__mypyc" in file.name),
        *collect_submodules("tomli"),
    ],
    excludes=["PIL", "pkg_resources", "setuptools", "tkinter", "unittest", "pydoc", "readline"],
    # The JSON Schema's descriptions are read from this source.
    module_collection_mode=dict.fromkeys(
        ["landonfire.scenario", "landonfire.rules.cards.effects", "landonfire.rules.armies.aids"],
        "pyz+py",
    ),
)
# Every Linux has these, and an older copy would break its graphics drivers.
analysis.binaries = [b for b in analysis.binaries if not b[0].startswith(("libstdc++", "libgcc_s"))]
modules = PYZ(analysis.pure)


def program(name, *, console):
    icons = None if sys.platform == "linux" else icon
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icons)


# Windows and macOS need two: one with no console to double-click, and one for commands.
programs = [] if sys.platform == "linux" else [program("Land on Fire", console=False)]
programs.append(program("landonfire", console=True))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="land-on-fire")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Land on Fire.app",
        icon=icon,
        bundle_identifier="landonfire",
        version=version("landonfire"),
        info_plist={
            "CFBundleExecutable": "Land on Fire",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
        },
    )
