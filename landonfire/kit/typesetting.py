"""The game's type on paper. Whatever a user typed is only ever text, and is made to fit."""

import unicodedata
from collections.abc import Container, Sequence
from functools import cache
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

from fontTools import ttLib
from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from ..scenario.resources import shipped_folder
from ..text.vocabulary import vocabulary_of
from .in_print import in_print
from .shapes import FAINT, INK, Box

REGULAR, BOLD, ITALIC = "alegreya-regular", "alegreya-bold", "alegreya-italic"
DISPLAY = "im-fell-english-sc"
MISSING = "□"
_SMALLEST = 5  # points


@cache
def _letters(face: str) -> Container[str]:
    """Register a font, unwrapped from its WOFF for ReportLab, and return its letters."""
    font, plain = ttLib.TTFont(shipped_folder("assets") / "fonts" / f"{face}.woff"), BytesIO()
    font.flavor, font.recalcBBoxes, font.recalcTimestamp = None, False, False
    font.save(plain)
    made = TTFont(face, BytesIO(plain.getvalue()))
    registerFont(made)
    return frozenset(map(chr, made.face.charToGlyph))


def load_fonts() -> None:
    for face in (REGULAR, BOLD, ITALIC, DISPLAY):
        _letters(face)


def legible(text: str) -> str:
    """Return text as one line. A letter that the font lacks loses its accent, or becomes a box."""
    known = _letters(REGULAR)

    def nearest(letter: str) -> str:
        if unicodedata.category(letter) in ("Mn", "Cf"):
            return ""
        return "".join(c for c in unicodedata.normalize("NFKD", letter) if c in known) or MISSING

    return "".join(c if c in known else nearest(c) for c in " ".join(text.split()))


def _worded(text: str) -> str:
    war = in_print.get()
    return legible(vocabulary_of(war).say(text) if war else text)


def unprintable(text: str) -> list[str]:
    return [c for c in dict.fromkeys(text) if c != MISSING and legible(c) == MISSING]


def _face_for(text: str, face: str) -> str:
    """Return a font that has this text's letters. The headings' font has only western ones."""
    return face if all(c in _letters(face) for c in text) else BOLD


def style(size: float, face: str = REGULAR, colour: str = INK, **more: Any) -> ParagraphStyle:
    return ParagraphStyle(
        face, fontName=face, fontSize=size, leading=size * 1.22, textColor=HexColor(colour), **more
    )


def paragraph(text: str, look: ParagraphStyle, lead: str = "") -> Paragraph:
    """Return a paragraph, with any `lead` at its start in bold."""
    text = _worded(text)
    start = f'<font name="{BOLD}">{escape(_worded(lead))}</font> ' if lead else ""
    face = _face_for(text, look.fontName)
    return Paragraph(f'{start}<font name="{face}">{escape(text)}</font>', look)


def fits(text: str, width: float, face: str) -> bool:
    """Return whether `line` can print a text in this width without cutting it short."""
    _letters(face)  # registers the face
    return bool(stringWidth(_worded(text), face, _SMALLEST) <= width)


def line(
    canvas: Canvas,
    text: str,
    box: Box,
    size: float,
    face: str = REGULAR,
    colour: str = INK,
    align: float = 0.5,
) -> None:
    """Draw one line, shrunk and then cut to fit. `align` is 0 for left and 1 for right."""
    text = _worded(text)
    face = _face_for(text, face)
    size = max(min(size, _SMALLEST), min(size, box.width / (stringWidth(text, face, 1) or 1)))
    text = text[:400]
    while (width := stringWidth(text, face, size)) > box.width + 0.01 and len(text) > 1:
        text = text[:-2].rstrip() + "…"
    canvas.setFont(face, size)
    canvas.setFillColor(colour)
    canvas.drawString(box.x + (box.width - width) * align, box.middle[1] - size * 0.3, text)


LeadAndText = tuple[str, str]  # its words in bold, and the rest


def _set(passages: Sequence[LeadAndText], look: ParagraphStyle, width: float) -> list[Paragraph]:
    made = [paragraph(text, look, lead) for lead, text in passages]
    for each in made:
        each.wrap(width, 1e6)
    return made


def _height(paragraphs: Sequence[Paragraph], size: float) -> float:
    return float(sum(each.height + size / 3 for each in paragraphs) - size / 3)


def height_of(
    passages: Sequence[LeadAndText], width: float, size: float, face: str = REGULAR
) -> float:
    return _height(_set(passages, style(size, face), width), size)


def block(
    canvas: Canvas,
    passages: Sequence[LeadAndText],
    box: Box,
    size: float,
    face: str = REGULAR,
    colour: str = INK,
    *,
    centred: bool = False,
    more: str = "…",
) -> None:
    """Draw paragraphs in a box, shrunk and then cut short to fit. If cut, they end in `more`."""
    passages = [each for each in passages if any(each)]
    end: list[LeadAndText] = []
    while True:
        look = style(size, face, colour, alignment=int(centred))
        made = _set([*passages[:-1], *(end or passages[-1:])], look, box.width)
        if (height := _height(made, size)) <= box.height or not passages:
            break
        if size > 6:
            size = max(6, size * max(0.7, min(0.94, (box.height / height) ** 0.5)))
            continue
        lead, text = passages.pop()
        if len(text) > 3:
            passages.append((lead, text[: int(len(text) * 0.8) - 1]))
        end = [(lead, text.rstrip() + more) for lead, text in passages[-1:]]
    top = box.top - (box.height - height) / 2 if centred else box.top
    for each in made:
        each.drawOn(canvas, box.x, top - each.height)
        top -= each.height + size / 3


BODY = style(9.6, spaceAfter=4, allowWidows=0)
ASIDE = style(8.8, ITALIC, FAINT, spaceAfter=4)
HEADING = style(14, DISPLAY, spaceBefore=8, spaceAfter=4, keepWithNext=1)
