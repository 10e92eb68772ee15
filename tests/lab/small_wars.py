"""Small wars whose dilemmas cannot be judged a turn ahead: purses, clocks and delayed prices."""

from landonfire import load_scenario


def shift(by, track="purse"):
    return {"kind": "shift", "track": track, "by": by}


def muster(ap):
    return {"kind": "next-muster", "ap": ap}


def has(least, track="purse"):
    return {"count": "track", "track": track, "at_least": least}


def turn(number):
    return {"count": "turn", "at_least": number}


RISING = {"kind": "rise", "faction": "whiteboys"}
CARDS = {"kind": "deal", "cards": 1}


def course(*effects, only_if=()):
    return {"name": "A course", "if": list(only_if), "do": list(effects)}


def dilemma(name, when, *courses, once=True):
    """It comes as a turn begins. Its courses are a, b and c."""
    asking = {"kind": "event", "event": name}
    return {
        f"events.{name}": {
            "name": name,
            "copies": 0,
            "choices": dict(zip("abc", courses, strict=False)),
        },
        f"triggers.{name}": {"when": "turn-begins", "if": [turn(when)], "once": once, "do": asking},
    }


def later(name, when, condition, *effects):
    rule = {"when": "turn-begins", "if": [turn(when), condition], "once": True, "do": list(effects)}
    return {f"triggers.{name}": rule}


def ending(outcome, *conditions):
    return {"objectives.end": {"name": "The end", "outcome": outcome, "if": list(conditions)}}


def pay(price, *effects):
    return course(shift(-price), *effects, only_if=[has(price)])


def called(name, *effects, only_if):
    """An event that comes in each turn from the third, while its condition holds."""
    event = {"name": name, "copies": 0, "if": [only_if], "effects": list(effects)}
    asking = {"when": "turn-begins", "if": [turn(3)], "do": {"kind": "event", "event": name}}
    return {f"events.{name}": event, f"triggers.{name}": asking}


SHORT, LONG = "bantry-bay", "year-of-the-french"
_WARS = {
    "treasury": (
        LONG,
        dilemma("loan", 2, course(shift(4), RISING), course(CARDS)),
        dilemma("arrears", 4, pay(4, muster(2)), course(muster(-3))),
    ),
    "thrift-comes-last": (
        SHORT,
        dilemma("loan", 1, course(CARDS), course(shift(4))),
        dilemma("arrears", 2, course(muster(-3)), pay(4, muster(3))),
    ),
    "a-purse-that-buys-little": (
        SHORT,
        dilemma("loan", 1, course(shift(4), muster(-3)), course(CARDS)),
        dilemma("arrears", 3, pay(4, CARDS), course()),
    ),
    "two-savings": (
        LONG,
        dilemma("tax", 1, course(CARDS), course(shift(2))),
        dilemma("toll", 2, course(shift(2)), course(CARDS)),
        dilemma("arrears", 3, pay(4, muster(3)), course(muster(-3))),
    ),
    "saving-every-turn": (
        LONG,
        dilemma("tax", 1, course(CARDS), course(shift(1)), once=False),
        dilemma("peace", 5, pay(4, shift(6, "clock")), course()),
        ending("victory", has(6, "clock")),
    ),
    "a-clock": (
        LONG,
        dilemma("levy", 1, course(muster(1), shift(1, "clock")), course(), once=False),
        ending("defeat", has(4, "clock"), turn(6)),
    ),
    "a-clock-that-runs-too-slow": (
        SHORT,
        dilemma("levy", 1, course(), course(muster(2), shift(3, "clock")), once=False),
        ending("defeat", has(3, "clock"), turn(9)),
    ),
    "a-delayed-price": (
        LONG,
        dilemma("advance", 1, course(muster(1), shift(1)), course()),
        called("bailiffs", muster(-1), only_if=has(1)),
    ),
    "a-delayed-reward": (
        LONG,
        dilemma("works", 1, course(CARDS), course(muster(-1), shift(1))),
        called("dividend", muster(1), only_if=has(1)),
    ),
    "a-threat-that-comes-too-late": (
        SHORT,
        dilemma("advance", 1, course(), course(muster(2), shift(1))),
        later("bailiffs", 8, has(1), muster(-9), RISING, RISING),
    ),
    "the-middle-course": (
        SHORT,
        dilemma("loan", 1, course(CARDS), course(shift(2)), course(shift(5), muster(-4))),
        dilemma("arrears", 2, course(muster(-2)), pay(2, muster(2))),
    ),
    "a-debt": (
        LONG,
        dilemma("advance", 1, course(CARDS, shift(3, "clock")), course()),
        dilemma(
            "reckoning",
            4,
            course(only_if=[{"count": "track", "track": "clock", "at_most": 0}]),
            course(muster(-4)),
        ),
    ),
}
NAMES = tuple(_WARS)


def small_war(name):
    base, *parts = _WARS[name]
    tracks = {f"tracks.{each}": {"name": each, "most": 6} for each in ("purse", "clock")}
    return load_scenario(base, tracks | {key: value for p in parts for key, value in p.items()})
