# PyInstaller's recipe for the desktop app. tools/build_app.py runs it, and sets ICON.
import gc
import json
import os
import sys
from fnmatch import fnmatch
from importlib.metadata import files, version
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

# Modules that something could import, and the game never does.
UNUSED = """
    asyncio doctest ftplib pdb pkg_resources pydoc readline setuptools tarfile tkinter unittest xmlrpc
    _bz2 _hashlib _lzma _ssl _uuid _wmi _zstd bz2 compression.zstd lzma ssl
    markdown_it pygments
    charset_normalizer reportlab.graphics reportlab.lib.rparsexml
    pydantic.mypy rich.markdown rich.syntax rich.traceback typer.rich_utils
    PIL._avif PIL._imagingcms PIL._imagingft PIL._imagingtk PIL._webp PIL.ImageQt PIL.ImageTk
    fontTools.cffLib fontTools.colorLib fontTools.designspaceLib fontTools.feaLib.builder
    fontTools.otlLib fontTools.subset fontTools.ttx fontTools.unicodedata fontTools.varLib
    pygame._freetype pygame._sdl2 pygame.freetype pygame.ftfont
""".split()
UNUSED += ["pydantic.v1", *(f"pydantic.v1.{f.stem}" for f in files("pydantic") if "v1" in f.parts)]
LEFT_OUT = [
    # Every Linux has these, and an older copy would break its graphics drivers.
    *("libstdc++*", "libgcc_s*"),
    # Part of Windows 10 and later.
    *("api-ms-win-*", "ucrtbase.dll"),
    # On Windows, SDL loads these only for formats that the game does not use.
    *("libogg-*.dll", "libopus*.dll", "libtiff-*.dll", "libwavpack-*.dll", "libwebp*.dll"),
    *("libxmp.dll", "freetype.dll", "portmidi.dll"),
    "freesansbold.ttf",
]
PACKAGE = "landonfire.package"  # what macOS calls a .lof file

gc.disable()  # the analysis keeps all that it makes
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
    excludes=UNUSED,
    # The JSON Schema's descriptions are read from source, and any rule may define an effect.
    module_collection_mode=dict.fromkeys(["landonfire.scenario", "landonfire.rules"], "pyz+py"),
)
for collected in (analysis.binaries, analysis.datas):
    collected[:] = [e for e in collected if not any(fnmatch(Path(e[0]).name, p) for p in LEFT_OUT)]
contents = [*analysis.scripts, *analysis.pure, *analysis.binaries, *analysis.datas]
Path(workpath, "contents.json").write_text(json.dumps(contents))
modules = PYZ(analysis.pure)


def program(name, *, console):
    icons = None if sys.platform == "linux" else icon
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icons)


def document_type(name, rank, **files):
    return {"CFBundleTypeName": name, "CFBundleTypeRole": "Viewer", "LSHandlerRank": rank, **files}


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
            # The icon takes only these. Each reaches the window as a dropped file.
            "CFBundleDocumentTypes": [
                document_type("Land on Fire package", "Owner", LSItemContentTypes=[PACKAGE]),
                document_type(
                    "Save, scenario, spreadsheet or zipped package",
                    "Alternate",
                    CFBundleTypeExtensions=["json", "toml", "csv", "tsv", "zip"],
                ),
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": PACKAGE,
                    "UTTypeDescription": "Land on Fire package",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["lof"]},
                }
            ],
        },
    )
