"""A scenario's own nouns and dates, put into sentences that were written in the rulebook's."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from ..rules.queries import cached_per_scenario
from ..scenario import Scenario
from ..scenario.period import Calendar, Nouns

_NOUNS = ("regiment", "band", "general", "town")
_OWN_WORDS = ("title", "subtitle", "briefing", "author", "name", "history", "style")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_TURNS = r"\b[Tt]urns? (?P<turns>\d+(?:(?:, | and | or | to |–)\d+)*)\b(?![%+]|[.,]\d| of\b)"


def date_of(calendar: Calendar, turn: int) -> str:
    passed = (turn - 1) * calendar.every
    years, month = divmod(calendar.month - 1 + passed, 12) if calendar.month else (passed, 0)
    year = calendar.year + years
    year += calendar.year < 0 <= year  # There was no year 0.
    words = f"{-year} BC" if year < 0 else f"AD {year}" if year < 1000 else str(year)
    return f"{_MONTHS[month]} {words}" if calendar.month else words


def _plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def _replacements(nouns: Nouns) -> Iterator[tuple[str, str]]:
    for noun in _NOUNS:
        if one := getattr(nouns, noun):
            yield from ((noun, one), (f"{noun}s", getattr(nouns, f"{noun}s") or _plural(one)))


def _designers_words(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, Mapping):
        for inner, each in value.items():
            yield from _designers_words(each, "name" if key in ("provinces", "sides") else inner)
    elif isinstance(value, str) and key in _OWN_WORDS:
        yield value


class Vocabulary:
    """It leaves the designer's own names and prose as he wrote them."""

    def __init__(self, scenario: Scenario | None = None) -> None:
        self._nouns = dict(_replacements(scenario.nouns)) if scenario and scenario.nouns else {}
        self._calendar = scenario.calendar if scenario else None
        patterns = [_TURNS] if self._calendar else []
        if self._nouns:
            nouns = "|".join(f"[{word[0]}{word[0].upper()}]{word[1:]}" for word in self._nouns)
            patterns.append(rf"\b(?:(?P<article>[Aa]n?) )?(?P<noun>{nouns})\b")
        self._pattern = None
        if scenario and patterns:
            changes = re.compile("|".join(patterns))
            own = {text for text in _designers_words(scenario.document()) if changes.search(text)}
            kept = [rf"(?:\b[Aa]n? )?{re.escape(text)}" for text in sorted(own, key=len)[::-1]]
            self._pattern = re.compile("|".join((*kept, *patterns)))
        self.say = lru_cache(maxsize=2048)(self._say)

    def _say(self, text: str) -> str:
        return self._pattern.sub(self._replace, text) if self._pattern else text

    def _replace(self, found: re.Match[str]) -> str:
        parts, calendar = found.groupdict(), self._calendar
        if calendar and parts["turns"]:
            return re.sub(r"\d+", lambda turn: date_of(calendar, int(turn[0])), parts["turns"])
        if not (noun := parts.get("noun")):
            return found[0]
        word = self._nouns[noun.lower()]
        word = word[0].upper() + word[1:] if noun[0].isupper() else word
        if article := parts["article"]:
            return f"{article[0]}{'n' * (word[0].lower() in 'aeio')} {word}"
        return word


vocabulary_of = cached_per_scenario(Vocabulary)
