"""The first two pages: the title with the contents, and how to make the game."""

from collections import Counter as Tally
from collections.abc import Sequence
from math import ceil

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ..scenario import Scenario
from ..scenario.phrasing import counted
from ..text import glossary
from . import art
from .board import PrintedMap, tile_name
from .card_face import Card
from .counters import Counter
from .map_layout import SPACE
from .shapes import CREAM, FAINT, INK, RULE, SCARLET, Box, panel
from .typesetting import BOLD, DISPLAY, ITALIC, LeadAndText, block, line

Contents = Sequence[tuple[str, str]]  # each part, and its pages

_MOST_IN_A_ROW = 5
_CREDIT = (
    "Land on Fire began as a prototype board game, which its designer described at "
    "midasintelligence.blogspot.com. This kit is unofficial. Set in Alegreya and IM Fell."
)


def cover(
    scenario: Scenario, board: PrintedMap, contents: Contents, canvas: Canvas, page: Box
) -> None:
    panel(canvas, page, CREAM, INK, 2)
    panel(canvas, page.inset(1.6 * mm), edge=INK, pen=0.5)
    kind, rest = page.inset(11 * mm, 8 * mm).split_top(8 * mm)
    level = f" · {scenario.difficulty}" if scenario.difficulty else ""
    line(canvas, f"A solitaire wargame to print and play{level}", kind, 12, DISPLAY, SCARLET)
    title, rest = rest.split_top(24 * mm)
    block(canvas, [("", scenario.title)], title, 48, DISPLAY, centred=True)
    subtitle, rest = rest.split_top(10 * mm)
    line(canvas, glossary.byline(scenario), subtitle, 15, ITALIC, FAINT)
    rest = _faces(canvas, scenario, rest)
    briefing, rest = rest.split_top(32 * mm)
    block(canvas, [("", scenario.briefing)], briefing.inset(6 * mm, 2 * mm), 12, centred=True)
    middle, credit = rest.split_top(rest.height - 12 * mm)
    picture, listing = middle.inset(0, 2 * mm).split_left(92 * mm)
    board.show(canvas, picture)
    listing = Box.around(
        listing.split_left(7 * mm)[1].middle, 59 * mm, (len(contents) + 1.5) * 8 * mm
    )
    heading, listing = listing.split_top(12 * mm)
    line(canvas, "Contents", heading, 18, DISPLAY, align=0)
    for (name, pages), row in zip(contents, listing.cells(listing.width, 8 * mm), strict=True):
        line(canvas, name, row, 11.5, align=0)
        line(canvas, pages, row, 11.5, BOLD, align=1)
        panel(canvas, row._replace(height=0), edge=RULE, pen=0.3)
    block(canvas, [("", _CREDIT)], credit, 8, ITALIC, FAINT, centred=True)


def _faces(canvas: Canvas, scenario: Scenario, box: Box) -> Box:
    """Draw the generals in one row, or two if they are many, and return the space below."""
    names = list(scenario.generals)
    half = ceil(len(names) / 2)
    rows = [names] if len(names) <= _MOST_IN_A_ROW else [names[:half], names[half:]]
    height = 30 * mm if len(rows) == 1 else 26 * mm
    faces, rest = box.split_top(len(rows) * height + 4 * mm)
    for row, strip in zip(rows, faces.inset(0, 2 * mm).cells(faces.width, height), strict=True):
        cells = Box.around(strip.middle, height * len(row), height).cells(height, height)
        for name, cell in zip(row, cells, strict=True):
            art.medallion(canvas, scenario, name, cell.inset(1.5 * mm, mm))
    return rest


def _inventory(pieces: Sequence[Card] | Sequence[Counter], what: str) -> LeadAndText:
    kinds = Tally[str]()
    for each in pieces:
        kinds[each.kind] += each.copies
    listing = ", ".join(f"{kind} ({number})" for kind, number in kinds.items())
    return f"{counted(kinds.total(), what)}:", f"{listing}."


def assembly_page(
    board: PrintedMap, counters: list[Counter], cards: list[Card], canvas: Canvas, page: Box
) -> None:
    layout = board.layout
    width, height = (round(side / (10 * mm)) for side in board.grid.size)
    heading, rest = page.split_top(10 * mm)
    line(canvas, "What is in the kit", heading, 18, DISPLAY, align=0)
    words, rest = rest.split_top(40 * mm)
    tiles = counted(len(board.tiles), "tile")
    components = [
        ("A map", f"of {len(layout.towns):,} towns, {width} by {height} cm, in {tiles}."),
        _inventory(counters, "counter"),
        _inventory(cards, "card"),
        ("You supply", "a handful of six-sided dice, a pencil and a cup; and to make it, a knife, "
         "a ruler, glue and some thin card."),
    ]  # fmt: skip
    block(canvas, components, words, 11.5)
    heading, rest = rest.split_top(10 * mm)
    line(canvas, "Making it", heading, 18, DISPLAY, align=0)
    upper, rest = rest.split_top(120 * mm)
    words, plan = upper.split_left(88 * mm)
    words, ruler = words.split_top(92 * mm)
    block(canvas, _STEPS, words.split_left(82 * mm)[0], 11.5)
    _ruler(canvas, ruler)
    _plan(canvas, board, plan)
    heading, rest = rest.split_top(14 * mm)
    line(canvas, "Reading a town", heading, 18, DISPLAY, align=0)
    sample, words = rest.split_top(58 * mm)[0].split_left(48 * mm)
    towns = board.board.towns
    ports = (name for name in towns if towns[name].port and name != board.board.capital)
    shown = next(ports, next(iter(towns)))
    board.town(canvas, shown, Box(sample.x + 3 * mm, sample.top - SPACE[1] - 2 * mm, *SPACE))
    block(canvas, [*_KEY, _GROUND] if board.scenario.battle else _KEY, words, 11.5)


_STEPS = [
    ("1. Print", "on one side, at 100% or “actual size”. The bar below should measure 8 cm."),
    ("2. The map.", "Start with A1. Trim the top and left margins off each next tile, and paste "
     "it over the strips of its neighbours, so that the crossed circles along the seam are whole."),
    ("3. Counters.", "Paste the sheets onto card, and cut from mark to mark. Only bands and "
     "Pillaged markers are limited by the rules: if any other runs short, use a coin."),
    ("4. Cards.", "They have no backs, so use stiff paper, or sleeve each in front of a spare "
     "playing card. Sort them by the words across the top."),
    ("5. Play.", "Read the rules once, then follow “Playing on paper”."),
]  # fmt: skip
_KEY = [
    ("The red disc", "is its distance from the capital, in links. A shortest route there always "
     "steps to a lower number."),
    ("The white square", "is its place in the board's order, which settles ties."),
    ("A heavy border", "marks a city, and a red one the capital. An anchor marks a port. The tint "
     "is its province's."),
    ("The space", "holds two stacks: yours on the left, and the enemy's on the right."),
    ("Roads", "meet only in towns. A double line is a link like any other."),
]  # fmt: skip
_GROUND = (
    "The white tab",
    "is the ground of a battle there, with its front. The mats have the key.",
)


def _ruler(canvas: Canvas, box: Box) -> None:
    bar = Box(box.x, box.top - 6 * mm, 80 * mm, 2 * mm)
    line(canvas, "8 cm", bar._replace(y=bar.y - 4 * mm), 9, ITALIC, FAINT)
    for place, cell in enumerate(bar.cells(10 * mm, 2 * mm)):
        panel(canvas, cell, CREAM if place % 2 else INK, INK, 0.4)


def _plan(canvas: Canvas, board: PrintedMap, box: Box) -> None:
    whole, grid = board.show(canvas, box), board.grid
    cells = whole.cells(whole.width / grid.columns, whole.height / grid.rows)
    for (row, column), cell in zip(board.tiles, cells, strict=True):
        panel(canvas, cell, edge=SCARLET, pen=0.9)
        tab = cell.split_top(min(5 * mm, cell.height))[0].split_left(min(8 * mm, cell.width))[0]
        panel(canvas, tab, SCARLET)
        line(canvas, tile_name(column, row), tab, 9, BOLD, CREAM)
