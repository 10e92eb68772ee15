"""Separate a picture's pixels from its metadata, of which only the orientation is needed.

Pillow refuses a whole file over metadata that is large or malformed, so it is given none.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

PNG, JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8"
_UPRIGHT = 1
_ORIENTATION = 0x0112
_EXIF_INTEGERS = {1: "B", 3: "H", 4: "I", 8: "h", 9: "i"}
_XMP_ORIENTATION = re.compile(rb"""tiff:Orientation\s*(?:=\s*["']|>)\s*([1-8])\b""")
_MOST_INFLATED = 20_000_000  # bytes of one compressed text

_PIXEL_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_TEXT_CHUNKS = (b"tEXt", b"zTXt", b"iTXt")
_XMP_KEYWORD = b"XML:com.adobe.xmp"
_EXIF_KEYWORDS = (b"Raw profile type exif", b"Raw profile type APP1")  # ImageMagick's

_MARKER = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])")  # those that a length follows
_START_OF_SCAN, _FIRST_NOTE = 0xDA, 0xE0
# These two notes say how the colours are coded.
_COLOUR_NOTE = re.compile(rb"\xff\xe0..JFIF\0.{9}|\xff\xee..Adobe.{7}", re.DOTALL)


class StrippedPicture(NamedTuple):
    data: bytes
    orientation: int  # from 1 to 8, as EXIF numbers them


def strip_metadata(data: bytes) -> StrippedPicture:
    """Strip a PNG or a JPEG, and leave any other file alone. EXIF's orientation beats XMP's."""
    if data.startswith(PNG):
        data, exif, xmp = _split_png(data)
    elif data.startswith(JPEG):
        data, exif, xmp = _split_jpeg(data)
    else:
        exif = xmp = b""
    in_xmp = _XMP_ORIENTATION.search(xmp)
    return StrippedPicture(
        data, _exif_orientation(exif) or (int(in_xmp[1]) if in_xmp else _UPRIGHT)
    )


def _exif_orientation(exif: bytes) -> int | None:
    """Read only the orientation tag, so that a fault in any other tag does no harm."""
    exif = exif.removeprefix(b"Exif\0\0")
    order = "<" if exif.startswith(b"II") else ">"
    with suppress(struct.error):
        (start,) = struct.unpack_from(f"{order}I", exif, 4)
        (count,) = struct.unpack_from(f"{order}H", exif, start)
        for at in range(start + 2, start + 2 + 12 * count, 12):
            tag, kind = struct.unpack_from(f"{order}2H", exif, at)
            if tag == _ORIENTATION and kind in _EXIF_INTEGERS:
                (value,) = struct.unpack_from(order + _EXIF_INTEGERS[kind], exif, at + 8)
                return value if 1 <= value <= 8 else None
    return None


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield the type and the whole bytes of each chunk of a PNG."""
    at, kind = len(PNG), b""
    while at < len(data) and kind != b"IEND":
        end, kind = at + 12 + int.from_bytes(data[at : at + 4]), data[at + 4 : at + 8]
        yield kind, data[at:end]
        at = end


def _text(kind: bytes, body: bytes) -> bytes:
    """Return what a text chunk holds after its keyword."""
    if kind == b"tEXt":
        return body
    if kind == b"iTXt":
        compressed, body = body[:1] != b"\0", body[2:].split(b"\0", 2)[-1]
    else:
        compressed, body = True, body[1:]
    with suppress(zlib.error):
        return zlib.decompressobj().decompress(body, _MOST_INFLATED) if compressed else body
    return b""


def _split_png(data: bytes) -> tuple[bytes, bytes, bytes]:
    """Return a PNG's pixels, its EXIF and its XMP."""
    kept, exif, texts = bytearray(PNG), b"", {}
    for kind, chunk in _chunks(data):
        if kind in _PIXEL_CHUNKS:
            kept += chunk
        elif kind == b"eXIf":
            exif = chunk[8:-4]
        elif kind in _TEXT_CHUNKS:
            keyword, _, body = chunk[8:-4].partition(b"\0")
            texts[keyword] = kind, body
    for keyword in _EXIF_KEYWORDS:
        if not exif and keyword in texts:
            with suppress(ValueError):  # three lines of heading come before the hexadecimal
                exif = bytes.fromhex(_text(*texts[keyword]).split(b"\n", 3)[-1].decode())
    return bytes(kept), exif, _text(*texts[_XMP_KEYWORD]) if _XMP_KEYWORD in texts else b""


def _split_jpeg(data: bytes) -> tuple[bytes, bytes, bytes]:
    """Return a JPEG's pixels, its EXIF and its XMP. Of several pictures, the first is drawn."""
    kept, exif, xmp, at = bytearray(JPEG), b"", b"", len(JPEG)
    while (marker := _MARKER.search(data, at)) and marker[1][0] != _START_OF_SCAN:
        at = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        segment = data[marker.start() : at]
        if marker[1][0] < _FIRST_NOTE or _COLOUR_NOTE.match(segment):
            kept += segment
        elif segment.startswith(b"Exif\0", 4):
            exif = exif or segment[10:]
        elif segment.startswith(b"http://ns.adobe.com/xap/", 4):
            xmp = xmp or segment
    return bytes(kept) + (data[marker.start() :] if marker else b""), exif, xmp
