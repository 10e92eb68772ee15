"""Turns of phrase that the terminal, the window and the advisor share."""


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def percent(chance: float) -> str:
    """Format a chance, never as 0% or 100% if it is only nearly so."""
    if 1e-12 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def about(chance: float) -> str:
    """Format an estimated chance, which can never be called certain."""
    words = percent(min(max(chance, 0.001), 0.999))
    return f"about {words}" if 0.005 <= chance < 0.995 else words


def odds_words(chance: float, *, estimated: bool) -> str:
    return about(chance) if estimated else percent(chance)


def printable(line: str) -> str:
    """Escape control characters, so that a user's text cannot drive the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
