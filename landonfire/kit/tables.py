"""The dice tables, as text that flows in columns."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Table

from ..rules.queries import french_dice, full_strength_arms
from ..scenario import Scenario
from .dice_tables_index import DiceTable, Picks
from .shapes import CREAM, INK, WHITE
from .typesetting import ASIDE, BODY, BOLD, HEADING, REGULAR, paragraph, style

COLUMN = 87 * mm
_CELL, _KEY = style(8.8, embeddedHyphenation=1), style(8.8, BOLD)
_TITLE = style(11, BOLD, spaceBefore=9, spaceAfter=2)
_LINES: list[Any] = [
    ("ROWBACKGROUNDS", (0, 0), (-1, -1), [CREAM, WHITE]),
    ("LINEABOVE", (0, 0), (-1, 0), 0.6, INK),
    ("LINEBELOW", (0, -1), (-1, -1), 0.6, INK),
    ("FONTNAME", (0, 0), (-1, -1), REGULAR),
    ("VALIGN", (0, 0), (-1, -1), "TOP"),
    *((f"{side}PADDING", (0, 0), (-1, -1), 1.3) for side in ("TOP", "BOTTOM", "RIGHT")),
    ("LEFTPADDING", (0, 0), (-1, -1), 3),
]


def grid(rows: Sequence[Sequence[str]], widths: Sequence[float]) -> Table:
    """Return a table of keys and meanings, one or two to a row. Widths are shares of a column."""
    cells = [
        [paragraph(text, _CELL if place % 2 else _KEY) for place, text in enumerate(row)]
        for row in rows
    ]
    return Table(cells, [share * COLUMN for share in widths], style=_LINES, spaceAfter=6)


def _dice_table(scenario: Scenario, table: DiceTable) -> Flowable:
    towns, rolls = scenario.board.towns, table.rolls
    rows = [[roll, towns[town].name if town else "roll again"] for roll, town in rolls.rows()]
    half, key = ceil(len(rows) / 2), 0.07 + 0.034 * rolls.dice
    rows.append(["", ""])
    how = f"{rolls.dice} dice, read in order." if rolls.dice > 1 else "1 die."
    if not rolls.exact:
        how += " These odds are rounded."
    first, *others = table.users
    if others:
        how += f" Also for: {'; '.join(others[:8])}{'; …' if len(others) > 8 else ''}"
    title = paragraph(f"Table {table.number}. {first}", _TITLE)
    body = grid([rows[n] + rows[half + n] for n in range(half)], [key, 0.5 - key] * 2)
    return KeepTogether([title, paragraph(how, ASIDE), body])


def _french_fire(scenario: Scenario) -> Iterator[Flowable]:
    yield paragraph(f"The fire of the {scenario.sides.french}", HEADING)
    yield paragraph(
        "Dice for each arm, by the regiments that it has in the line. Each 6 hits.", BODY
    )
    for name, army in scenario.expeditions.items():
        arms, rows = full_strength_arms(scenario, name), []
        for arm in dict.fromkeys(arms):
            booty = {"infantry": 4, "artillery": 1}.get(arm, 0) if "booty" in scenario.rules else 0
            most = arms.count(arm) + booty
            dice = (f"{n}→{french_dice(scenario, name, arm, n)}" for n in range(1, most + 1))
            rows.append([arm.capitalize(), ", ".join(dice)])
        yield KeepTogether([paragraph(army.name, _TITLE), grid(rows, [0.2, 0.8])])


def tables(scenario: Scenario, picks: Picks) -> list[Flowable]:
    made = [_dice_table(scenario, table) for table in picks.tables]
    return made + ([*_french_fire(scenario)] if "combat-sequence" in scenario.rules else [])
