"""Names on counters. Cut short at the same place, two long ones could read alike."""

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth

from ..scenario.short_names import labels
from .counters import Counter
from .shapes import COUNTER
from .typesetting import BOLD, legible

_ROOM = COUNTER - 1.8 * mm
_SMALLEST = 5  # points, below which `line` cuts a text short


def with_distinct_labels(every: list[Counter]) -> list[Counter]:
    short = labels(
        [each.label for each in every],
        lambda text: stringWidth(legible(text), BOLD, _SMALLEST) <= _ROOM,
    )
    return [each._replace(label=short[each.label]) for each in every]
