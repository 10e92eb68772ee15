"""Read a designer's own pictures. They are only art: a game plays without them.

Read one only through this module, since its path may lead into a package.
"""

import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from ..faults import BadFile, Fault, dotted_key
from ..schema import Scenario
from .art_references import art_in
from .documents import file_version, read_bytes, refuse_network_path
from .file_types import JPEG, PNG

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 20_000_000
MOST_PIXELS = 40_000_000
MOST_SIDE = 16_000
_TOO_LARGE = (
    f"is larger than the limit of {MOST_PIXELS // 1_000_000} million pixels, "
    f"and {MOST_SIDE:,} on a side; scale it down"
)
# How to set each orientation upright. `exif_transpose` is no use, since one mistyped tag breaks it.
_TURNS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}
_ON_ITS_SIDE = (5, 6, 7, 8)


@contextmanager
def _opened(path: Path) -> Iterator[tuple["Image", int]]:
    """Yield a picture, and its orientation. Any fault in reading it raises BadFile."""
    from PIL import ExifTags, Image, PngImagePlugin

    PngImagePlugin.MAX_TEXT_CHUNK = MOST_BYTES  # An editor may keep its whole history in XMP.
    try:
        refuse_network_path(str(path))
    except LookupError as error:
        raise BadFile.at("", str(error)) from None
    data, orientation = read_bytes(path, MOST_BYTES), 1
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes and of odd tags.
            image = Image.open(BytesIO(data), formats=("PNG", "JPEG"))
            if image.width * image.height > MOST_PIXELS or max(image.size) > MOST_SIDE:
                raise Image.DecompressionBombError
            with suppress(SyntaxError, ValueError, struct.error):  # Broken EXIF says nothing.
                orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        yield image, orientation
        return
    except Image.DecompressionBombError:
        cause = _TOO_LARGE
    except (OSError, SyntaxError, ValueError):
        known = data.startswith((PNG, JPEG))
        cause = "is cut short, or damaged" if known else "is not a PNG or JPEG picture"
    raise BadFile.at(path, cause)


def picture_size(path: Path) -> tuple[int, int]:
    """Return a picture's upright width and height. Raises BadFile."""
    return _size(path, file_version(path))


@lru_cache(maxsize=16)
def _size(path: Path, _version: object) -> tuple[int, int]:
    with _opened(path) as (image, orientation):
        return (image.height, image.width) if orientation in _ON_ITS_SIDE else image.size


def open_picture(path: Path, longest: int = MOST_SIDE) -> "Image":
    """Return a picture upright, as RGBA, with no side over `longest`. Raises BadFile."""
    from PIL.Image import Transpose

    with _opened(path) as (image, orientation):
        image.draft(None, (longest, longest))
        image = (_in_8_bits(image) if image.mode == "I;16" else image).convert("RGBA")
        image.thumbnail((longest, longest))
        return image.transpose(Transpose[_TURNS[orientation]]) if orientation in _TURNS else image


def _in_8_bits(scan: "Image") -> "Image":
    """Convert a 16-bit grey scan to 8 bits, which Pillow would do by clipping it to white."""
    clear = scan.info.pop("transparency", None)
    levels, wide = range(1 << 16), scan.convert("I")
    grey = wide.point([level >> 8 for level in levels], "L")
    if clear is not None:
        grey.putalpha(wide.point([255 * (level != clear) for level in levels], "L"))
    return grey


def check_picture(path: Path) -> tuple[int, int]:
    """Decode a picture, and return its size. Raises BadFile if it cannot be drawn."""
    open_picture(path, 64)
    return picture_size(path)


def picture_faults(scenario: Scenario, origin: str) -> Iterator[Fault]:
    """Yield a fault for each picture of a scenario or its levels that cannot be drawn."""
    causes: dict[str, str] = {}
    for art in art_in(scenario.document()):
        if art.kind == "picture" and art.path not in causes:
            try:
                check_picture(Path(art.path))
                causes[art.path] = ""
            except BadFile as error:
                causes[art.path] = str(error)
        if causes.get(art.path):
            yield Fault(origin, dotted_key(art.key), causes[art.path])
