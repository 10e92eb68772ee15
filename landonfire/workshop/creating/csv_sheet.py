"""A CSV file as a spreadsheet saves it: its header, its rows, and the values in its cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, NoReturn, TypeVar

from ...scenario import BadFile, Fault
from ...scenario.files.documents import MOST_BYTES, read_text
from ...scenario.phrasing import listed
from ...scenario.validation import MOST_FAULTS

T = TypeVar("T")

_ABOVE_HEADER = 20  # rows of title and notes
_PLAIN = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
)
_YES = "true t yes y x 1 1.0 1,0 ✓ ✔ vrai oui wahr ja verdadero verdadeiro si sim vero waar"
_NO = "false f no n 0 0.0 0,0 - – — faux non falsch nein falso nao onwaar nee"
_NUMBER = r"\d+(?:[.,]\d*)?|[.,]\d+"
_DEGREES = re.compile(
    rf"(?P<sign>[-+]?)(?P<whole>(?:{_NUMBER})(?:e[-+]?\d+)?)"
    rf"(?:[°o](?:(?P<minutes>{_NUMBER})['’′](?:(?P<seconds>{_NUMBER})(?:[\"”]|′′|''))?)?)??"
    r"(?P<side>[nsewo]?)"
)


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def simplified(text: str) -> str:
    """Drop case, accents and punctuation: `Sables-d'Olonne` becomes `sables-d-olonne`."""
    return "-".join(re.findall(r"[^\W_]+", _unaccented(text)))


def yes_or_no(text: str) -> bool:
    word = _unaccented(text)
    if word and word not in (*_YES.split(), *_NO.split()):
        raise ValueError(f"{text[:40]!r} is neither yes nor no; write yes, or leave it empty")
    return word in _YES.split()


def degrees(text: str, most: int, sides: str) -> float:
    """Read `47.25`, `47,25`, `1.5 W` or `47°15′N`. The first of `sides` is the positive one."""
    typed = re.sub("[−–—]", "-", "".join(_unaccented(text.replace("º", "°")).split()))
    found = _DEGREES.fullmatch(typed.removeprefix("'")[:60])
    if not found or found["side"] not in sides or (found["side"] and found["sign"]):
        what = f"{text[:40]!r} is not a number of degrees" if text else "is empty"
        raise ValueError(f"{what}; write one like 47.25 or -1.5")
    parts = (found[name] or "0" for name in ("whole", "minutes", "seconds"))
    size = sum(float(part.replace(",", ".")) / 60**place for place, part in enumerate(parts))
    size, negative = round(size, 6), found["sign"] == "-" or found["side"] not in sides[0]
    if most == 180 and 180 < size <= 360 and not negative:  # it is counted east all the way round
        return round(size - 360, 6)
    if size > most:
        raise ValueError(f"{text[:40]!r} is not between -{most} and {most} degrees")
    return -size if negative else size


class CsvRow(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: Mapping[str, str]


class CsvSheet:
    """`columns` gives each column's headings. What is wrong with its rows is in `faults`."""

    def __init__(
        self, path: Path, columns: Mapping[str, str], needed: Sequence[str], most_rows: int
    ) -> None:
        self.path = path
        self.faults: list[Fault] = []
        self._columns = {name: headings.split() for name, headings in columns.items()}
        text = read_text(path, MOST_BYTES)
        separator, start, header = self._header(text, needed)
        self._places = self._match(header)
        self._headings = {name: header[place] for name, place in self._places.items()}
        self.ignored = [h for at, h in enumerate(header) if h and at not in self._places.values()]
        for name, place in self._places.items():
            if [_heading(each) for each in header].count(_heading(header[place])) > 1:
                self.fault(start, name, "there are two such columns; keep one")
        self.rows: list[CsvRow] = []
        width = max(place for place, heading in enumerate(header) if heading) + 1
        for number, cells in islice(self._records(text, separator), start, None):
            if not any(cells) or cells == header:
                continue
            if len(self.rows) + len(self.faults) >= most_rows:
                self._refuse("", f"has more than the limit of {most_rows:,} rows")
            if any(cells[width:]):
                cause = "has more cells than there are headings; put quotes round any that holds"
                self.fault(number, "", f"{cause} {separator!r}, or give its column a heading")
            else:
                cells += [""] * width
                self.rows.append(CsvRow(number, {n: cells[at] for n, at in self._places.items()}))
        if not self.rows and not self.faults:
            self._refuse("", "has no rows below its headings")

    def _refuse(self, place: str, cause: str) -> NoReturn:
        raise BadFile([Fault(str(self.path), place, cause)])

    def _records(self, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
        number = 0
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            for number, cells in enumerate(reader, 1):
                yield number, [" ".join(cell.split()) for cell in cells]
        except csv.Error as error:
            self._refuse(f"row {number + 1}", f"is not CSV: {error}")

    def _match(self, cells: Sequence[str]) -> dict[str, int]:
        """Return the index of each column. Of two that might fit, the heading listed first wins."""
        typed = [_heading(cell) for cell in cells[:200]]
        found = {n: [typed.index(h) for h in hs if h in typed] for n, hs in self._columns.items()}
        return {name: places[0] for name, places in found.items() if places}

    def _header(self, text: str, needed: Sequence[str]) -> tuple[str, int, list[str]]:
        """Return the separator and the row that give most of the needed columns."""
        if not text.strip():
            self._refuse("", "is empty")
        tried = [
            (separator, number, cells)
            for separator in ",;\t|"
            for number, cells in islice(self._records(text, separator), _ABOVE_HEADER + 1)
        ]
        best = max(tried, key=lambda each: len(self._match(each[2]).keys() & needed))
        if missing := [name for name in needed if name not in self._match(best[2])]:
            place = f"row {best[1]}" if len(missing) < len(needed) else ""
            cause = f"has no column headed {' or '.join(missing)}"
            self._refuse(place, f"{cause}; it needs a row of headings with {listed([*needed])}")
        return best

    def has(self, column: str) -> bool:
        return column in self._places

    def fault(self, row: int, column: str, cause: str) -> None:
        place = f"row {row}" + (f", column {self._headings[column]}" if column else "")
        self.faults.append(Fault(str(self.path), place, cause))

    def read(self, row: CsvRow, column: str, parse: Callable[[str], T], otherwise: T) -> T:
        """Return a cell's value. If it has none, record a fault and return `otherwise`."""
        try:
            return parse(row.cells.get(column, ""))
        except ValueError as error:
            self.fault(row.number, column, str(error))
            return otherwise

    @property
    def full(self) -> bool:
        """Whether it has as many faults as anyone would read."""
        return len(self.faults) >= MOST_FAULTS


def _heading(cell: str) -> str:
    """Simplify a heading: `Latitude (°N)` becomes `latitude`, and `Is port?` becomes `isport`."""
    return simplified(cell[:80].partition("(")[0]).replace("-", "")
