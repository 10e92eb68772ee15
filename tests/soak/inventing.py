"""Invent a scenario in the language, with a trigger on every moment. Its seed decides it all."""

import re
from random import Random

from landonfire import BadFile, load_scenario
from landonfire.scenario.language import COUNTS, MOMENTS

BASES = ("ninety-eight", "ninety-eight", "the-rising", "the-white-rose", "bantry-bay")
TRACK = "mood"
DILEMMAS = ("quandary-a", "quandary-b", "quandary-c")
_MOST_TRIES = 50

# The keys of each effect that needs no fight, with a number's bounds or the kind of a name.
EFFECTS = {
    "attach": {"regiments": (1, 3)},
    "betray": {"bands": (1, 4)},
    "calm": {"markers": (1, 3)},
    "deal": {"cards": (1, 3)},
    "disperse": {"reach": (0, 3), "bands": (1, 3)},
    "disperse-nearest": {"bands": (1, 4)},
    "draw": {"cards": (1, 3)},
    "escape": {},
    "event": {"event": "event"},
    "foil": {"reach": (0, 4)},
    "fortify": {"towns": (1, 4)},
    "gain-ap": {"ap": (1, 3)},
    "garrison": {},
    "go-home": {"faction": "faction"},
    "harass": {"regiments": (1, 9)},
    "hinder": {"towns": (1, 2)},
    "leader": {},
    "lose": {"regiments": (1, 3)},
    "next-landing": {"regiments": (-9, 4)},
    "next-march": {"links": (-3, 2)},
    "next-muster": {"ap": (-3, 3)},
    "pacify": {"reach": (0, 4)},
    "pillage": {},
    "plot": {"faction": "faction"},
    "put-to-sea": {},
    "reform": {"offered": (1, 3)},
    "reinforce": {"regiments": (-9, 3)},
    "restore": {"regiments": (1, 3)},
    "rise": {"faction": "faction", "bands": (1, 2)},
    "season": {"regiments": (1, 3)},
    "shift": {"track": "track", "by": (-2, 2)},
    "uncover": {"plots": (1, 2)},
    "weaken-fleet": {"regiments": (1, 9)},
}


class Inventor:
    def __init__(self, seed):
        self.random = Random(f"scenario {seed}")
        self.base = self.random.choice(BASES)
        plain = load_scenario(self.base)
        self.level = self.random.choice([None, *plain.difficulties])
        self.names = {
            "general": plain.generals,
            "leader": plain.leaders,
            "expedition": plain.expeditions,
            "faction": plain.factions,
            "card": plain.assets,
            "event": [*DILEMMAS * 9, *plain.events],
            "track": [TRACK, TRACK, *plain.tracks],
            "town": plain.board.provinces,
            "in": [*plain.board.provinces, "here", plain.board.capital],
        }

    def value(self, kind):
        if isinstance(kind, tuple):
            return self.random.randint(*kind)
        return self.random.choice(list(self.names[kind]) or ["nobody"])

    def effects(self):
        kinds = self.random.choices([*EFFECTS, *["event", "shift"] * 3], k=self.value((1, 2)))
        return [{"kind": k} | {key: self.value(v) for key, v in EFFECTS[k].items()} for k in kinds]

    def condition(self, named=""):
        if named and self.random.random() < 0.4:
            return {(key := self.random.choice(named.split())): self.value(key)}
        count, keys = self.random.choice(list(COUNTS.items()))
        narrowed = [key for key in keys.split() if key == "track" or self.random.random() < 0.3]
        bound = {self.random.choice(["at_least", "at_most"]): self.value((1, 4))}
        return {"count": count, **bound} | {key: self.value(key) for key in narrowed}

    def conditions(self, named=""):
        return [self.condition(named) for _ in range(self.value((0, 2)))]

    def trigger(self, when):
        once, each = self.random.random() < 0.6, self.random.random() < 0.1
        tests = self.conditions(MOMENTS[when][1])
        return {"when": when, "if": tests, "do": self.effects(), "once": once, "each_general": each}

    def dilemma(self, name):
        courses = {
            f"course-{n}": {"name": f"Course {n}", "if": self.conditions(), "do": self.effects()}
            for n in range(self.value((1, 3)))
        }
        courses["refuse"] = {"name": "Refuse"}
        return {"name": name, "copies": self.value((0, 1)), "choices": courses}

    def objective(self, name):
        late = {"count": "turn", "at_least": self.value((6, 12))}
        outcome = self.random.choice(["victory", "defeat"])
        return {"name": name, "if": [late, *self.conditions()], "outcome": outcome}


def invented(seed):
    """Return the name of its base, and the scenario. What `validate` refuses is invented afresh."""
    inventor = Inventor(seed)
    makers = {f"triggers.on-{when}": (inventor.trigger, when) for when in MOMENTS}
    makers |= {f"events.{name}": (inventor.dilemma, name) for name in DILEMMAS}
    makers["objectives.invented"] = inventor.objective, "The end"
    settings = {"format": 2, f"tracks.{TRACK}": {"name": "Mood", "least": -3, "most": 6}}
    time_is_up = {"count": "turn", "at_least": 20}
    settings["objectives.time"] = {"name": "Time", "if": time_is_up, "outcome": "defeat"}
    wanted = list(makers)
    for _ in range(_MOST_TRIES):
        settings |= {key: makers[key][0](makers[key][1]) for key in wanted}
        try:
            return inventor.base, load_scenario(inventor.base, settings, inventor.level)
        except BadFile as refusal:
            wanted = [key for key in makers if re.search(rf"{key}(?![\w-])", str(refusal))]
            if not wanted:
                raise
    raise AssertionError(f"{wanted} are refused every time")
