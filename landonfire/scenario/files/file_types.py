"""Tell a file's real type from its first bytes, for the message that refuses it."""

import re

PNG, JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8"
HEAD = 512  # bytes that are enough to tell
ZIP = "a zip or a package"
WORKBOOK = "a workbook or a document"
_ARCHIVE = "an archive other than a zip"
_OFFICE = rb"\[Content_Types\]\.xml|_rels/|docProps/|(xl|word)/[\w/]+\.xml|mimetype"
_KINDS = {
    rb"PK\x03\x04.{26}(%b)|\xd0\xcf\x11\xe0" % _OFFICE: WORKBOOK,
    rb"PK\x03\x04|PK\x05\x06": ZIP,
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|.{257}ustar *\0": _ARCHIVE,
    b"|".join(map(re.escape, (PNG, JPEG))): "a picture",
    rb"GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp(hei|mif|avi)": "a picture",
    rb"%PDF-\d": "a PDF",
    rb"\0\0\x27\x0a": "a shapefile",
    rb"SQLite format 3\0": "a database or a GeoPackage",
    rb"\0\x05\x16\x07|\0\0\0\x01Bud1": "a note that macOS keeps about other files",
}


def file_type(data: bytes) -> str:
    """Name the file's type, as in `a picture`, or return "" for text or an unknown type."""
    return next((kind for start, kind in _KINDS.items() if re.match(start, data, re.DOTALL)), "")


def why_not_text(data: bytes) -> str:
    """Say why a file is not text, or return "" if it may be text in any encoding."""
    if kind := file_type(data):
        advice = {
            WORKBOOK: "; save a spreadsheet as CSV UTF-8, and anything else as plain text",
            ZIP: "; a package has a name that ends in .lof, and is opened as a scenario",
        }
        return f"is {kind}, not a text file{advice.get(kind, '')}"
    # UTF-16 has zeros too, but has a mark at its start, or else a zero beside each letter.
    wide = re.match(rb"\xff\xfe|\xfe\xff|\0\0\xfe\xff|(?:[^\0]\0){4}|(?:\0[^\0]){4}", data)
    if not wide and len(re.findall(rb"[\0-\x08\x0e-\x1a]", data[:HEAD])) > HEAD // 32:
        return "is not a text file; it is damaged, or belongs to another program"
    return ""
