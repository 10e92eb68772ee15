"""Shorten names to fit on a piece, so that they still tell the pieces apart."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count


def _own_part(name: str, names: Sequence[str]) -> str:
    """Return a name without any rank or title with which another name begins too."""
    words = name.split()
    others = [other.split() for other in names if other != name]
    shared = sum(any(other[:n] == words[:n] for other in others) for n in range(1, len(words)))
    return " ".join(words[shared:])


def _first_free(forms: Iterator[str], taken: Sequence[str]) -> str:
    return next(form for form in forms if form not in taken)


def initials(names: Sequence[str]) -> list[str]:
    """Return a letter or two for each name, with no two alike."""
    parts = [_own_part(name, names) for name in names]

    def forms(part: str) -> Iterator[str]:
        if sum(other[:1] == part[:1] for other in parts) == 1:
            yield part[:1]
        yield from (part[:1] + letter for letter in part[1:] if letter.isalnum())
        yield from (f"{part[:1]}{number}" for number in count(1))

    made: list[str] = []
    for part in parts:
        made.append(_first_free(forms(part), made))
    return made


def distinct_labels(names: Sequence[str], fits: Callable[[str], bool]) -> dict[str, str]:
    """Shorten each name until it fits: drop a shared title, cut its end, and number twins."""
    made = {name: name for name in names if fits(name)}

    def cut(text: str, end: str) -> str:
        stumps = (f"{text[:length].rstrip()}…{end}" for length in range(len(text), 0, -1))
        return text + end if fits(text + end) else next(filter(fits, stumps), text[:1] + end)

    for name in names:
        if name not in made:
            part = _own_part(name, names)
            forms = (cut(part, f" {number}" if number > 1 else "") for number in count(1))
            made[name] = _first_free(forms, [*made.values()])
    return made
