"""The parts of the kit, bound into one PDF."""

from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from io import BytesIO
from itertools import pairwise
from typing import Any

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfdoc import PDFFormXObject, PDFResourceDictionary
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    HRFlowable,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
)

from ..scenario import BadFile, Fault, Scenario
from .board import PrintedMap
from .cards import card_sheets, cards
from .counters import counter_sheets, counters
from .cover import Contents, assembly_page, cover
from .dice_tables_index import Picks
from .in_print import in_print
from .pages import HEIGHT, WIDTH, Part, Sheet
from .play_aids import play_aid_sheets
from .rules import rules, tabletop
from .shapes import FAINT, INK, Box, panel
from .tables import COLUMN, tables
from .typesetting import DISPLAY, ITALIC, REGULAR, line, load_fonts, paragraph, style

MOST_CARDS = 2000
MOST_TOWNS = 400
_TITLE = 15 * mm


def kit_pdf(scenario: Scenario, paper: tuple[float, float]) -> tuple[bytes, int]:
    """Return the kit as a PDF, and its number of pages."""
    _refuse_too_large(scenario)
    load_fonts()
    return copy_context().run(_bound, scenario, paper)


def _bound(scenario: Scenario, paper: tuple[float, float]) -> tuple[bytes, int]:
    in_print.set(scenario)
    board, picks = PrintedMap(scenario), Picks(scenario)
    pieces, decks = counters(scenario), cards(scenario, picks)
    parts = [
        Part("Making the game", [Sheet(partial(assembly_page, board, pieces, decks))]),
        Part("The rules", text=rules(scenario)),
        Part("Playing on paper", text=tabletop(scenario, picks)),
        Part("Dice tables", text=tables(scenario, picks)),
        Part("Mats and tracks", play_aid_sheets(scenario)),
        Part("The map", board.sheets()),
        Part("Counters", counter_sheets(pieces)),
        Part("Cards", card_sheets(decks)),
    ]
    book = _KitDocument(file := BytesIO(), scenario, paper)
    book.bind([part for part in parts if part.sheets or part.text], partial(cover, scenario, board))
    return file.getvalue(), book.page


def _refuse_too_large(scenario: Scenario) -> None:
    copies = sum(each.copies for each in scenario.events.values())
    copies += sum(each.copies for each in scenario.assets.values())
    towns = len(scenario.board.towns)
    for what, number, most in (("cards", copies, MOST_CARDS), ("towns", towns, MOST_TOWNS)):
        if number > most:
            cause = f"has {number:,} {what}, and a printed kit may have {most:,}"
            raise BadFile([Fault(scenario.title, "", cause)])


class _Canvas(Canvas):
    def _setXObjects(self, thing: Any) -> None:  # noqa: N802
        """ReportLab leaves transparency out of a form's resources, so washes would be opaque."""
        super()._setXObjects(thing)  # type: ignore[misc]
        if isinstance(thing, PDFFormXObject):
            thing.Resources = resources = PDFResourceDictionary(
                XObject=thing.XObjects or {}, ExtGState=vars(thing)["ExtGState"] or {}
            )
            resources.basicFonts()


class _PageCallback(Flowable):
    """Draws on the whole page, when the text has flowed this far."""

    def __init__(self, call: Callable[[Canvas], None]) -> None:
        super().__init__()
        self._call = call

    def drawOn(self, canvas: Canvas, x: float, y: float, _sW: float = 0) -> None:  # noqa: N802, N803
        canvas.saveState()
        self._call(canvas)
        canvas.restoreState()


class _KitDocument(BaseDocTemplate):
    def __init__(self, file: BytesIO, scenario: Scenario, paper: tuple[float, float]) -> None:
        super().__init__(
            file,
            pagesize=paper,
            title=scenario.title,
            author=scenario.author or "",
            subject="A print-and-play kit",
            creator="Land on Fire",
            initialFontName=REGULAR,
            printScaling="None",
            lang="en",
        )
        self._box = box = Box.around((paper[0] / 2, paper[1] / 2 + 2.5 * mm), WIDTH, HEIGHT)
        self._pages: dict[str, list[int]] = {}
        self._name, self._note = scenario.title, ""
        for name, room in (("first", box.split_top(_TITLE)[1]), ("later", box)):
            columns = [room._replace(x=x, width=COLUMN) for x in (box.x, box.right - COLUMN)]
            frames = [Frame(*column, 0, 0, 0, 0) for column in columns]
            self.addPageTemplates(PageTemplate(name, frames, onPageEnd=self._foot))

    def bind(self, parts: list[Part], front: Callable[[Contents, Canvas, Box], None]) -> None:
        # The cover is shown first but drawn last, when the contents are known.
        story: list[Flowable] = [_PageCallback(lambda canvas: canvas.doForm("cover"))]
        for last, part in pairwise([Part(""), *parts]):
            if last.text and part.text:  # it runs on, so that no page is nearly empty
                story += [CondPageBreak(4 * _TITLE), _PageCallback(partial(self._run_on, part))]
                story += [
                    paragraph(part.title, style(22, DISPLAY, spaceBefore=14)),
                    HRFlowable("100%", color=INK, spaceAfter=4),
                ]
            else:
                story += [
                    NextPageTemplate("first"),
                    PageBreak(),
                    _PageCallback(partial(self._begin, part)),
                ]
            story += [NextPageTemplate("later"), *part.text]
            for place, sheet in enumerate(part.sheets):
                if place > 0:
                    story.append(PageBreak())
                story.append(_PageCallback(partial(self._sheet, sheet)))
        self.build([*story, _PageCallback(partial(self._cover, front))], canvasmaker=_Canvas)

    def _list(self, part: Part, canvas: Canvas) -> None:
        self._pages[part.title] = [self.page]
        canvas.bookmarkPage(part.title)
        canvas.addOutlineEntry(part.title, part.title)

    def _run_on(self, part: Part, canvas: Canvas) -> None:
        self._pages[next(reversed(self._pages))].append(self.page)
        self._list(part, canvas)

    def _begin(self, part: Part, canvas: Canvas) -> None:
        self._list(part, canvas)
        if part.text:
            heading = self._box.split_top(_TITLE - 3 * mm)[0]
            line(canvas, part.title, heading, 26, DISPLAY, align=0)
            panel(canvas, heading._replace(height=0), edge=INK)

    def _sheet(self, sheet: Sheet, canvas: Canvas) -> None:
        self._note = sheet.note
        sheet.draw(canvas, self._box)

    def _cover(self, front: Callable[[Contents, Canvas, Box], None], canvas: Canvas) -> None:
        self._pages[next(reversed(self._pages))].append(self.page)
        contents = [
            (title, "–".join(map(str, sorted({pages[0], pages[-1]}))))
            for title, pages in self._pages.items()
        ]
        canvas.beginForm("cover")
        front(contents, canvas, self._box)
        canvas.endForm()

    def _foot(self, canvas: Canvas, _: BaseDocTemplate) -> None:
        if part := next(reversed(self._pages), ""):
            self._pages[part].append(self.page)
            box = self._box._replace(y=self._box.y - 8.5 * mm, height=4 * mm)
            title, rest = box.split_left(36 * mm)
            middle, number = rest.split_left(108 * mm)
            line(canvas, self._name, title, 8, DISPLAY, FAINT, align=0)
            line(canvas, self._note, middle, 8, ITALIC, FAINT)
            line(canvas, f"{part} · {self.page}", number, 8, REGULAR, FAINT, align=1)
            self._note = ""
