"""Feats: victories that ask for a different way to play."""

from collections.abc import Callable
from typing import NamedTuple

from ...rules.queries import Shift
from ...text.chronicle import Chronicle, grievance
from ...world import reports as r
from ...world.progress import Outcome


class Feat(NamedTuple):
    name: str
    words: str  # {track} is the one that loses the game
    emblem: str
    done: Callable[[Chronicle], bool]


def _raises(story: Chronicle, cause: str) -> bool:
    track = grievance(story.scenario)
    card = story.scenario.assets.get(cause.removeprefix("card:"))
    effects = [*story.scenario.scripts.get(cause, ()), *([card.effect] if card else [])]
    return any(isinstance(e, Shift) and track and e.track == track[0] and e.by > 0 for e in effects)


def _chosen(chose: r.Chose) -> str:
    return f"choice:{chose.about}.{chose.option}"


def _clean_hands(story: Chronicle) -> bool:
    acts = [*map(_chosen, story.all(r.Chose))]
    acts += [f"card:{each.card}" for each in story.all(r.CardPlayed)]
    acts += [f"ability:{each.general}" for each in story.all(r.AbilityUsed)]
    return bool(grievance(story.scenario)) and not any(_raises(story, act) for act in acts)


def _iron_rod(story: Chronicle) -> bool:
    track = grievance(story.scenario)
    return track is not None and story.view.tracks[track[0]] >= track[1] - 2


def _mercy(story: Chronicle) -> bool:
    return len(story.sentences) >= 3 and not any(
        _raises(story, _chosen(s)) for s in story.sentences
    )


def _beach(story: Chronicle) -> bool:
    landed = {each.expedition for each in story.all(r.Landed)}
    marched = {each.expedition for each in story.all(r.FrenchMarched)}
    return len(landed.intersection(story.view.destroyed) - marched) >= 2


def _gate(story: Chronicle) -> bool:
    board = story.scenario.board
    return sum(e.town in board.neighbours[board.capital] for e in story.all(r.FrenchDestroyed)) >= 3


def _spymaster(story: Chronicle) -> bool:
    return story.plots("foiled") >= max(1, 3 * story.plots("hatched"))


def _three_swords(story: Chronicle) -> bool:
    return bool(story.view.generals.keys() - {each.general for each in story.all(r.Moved)})


FEATS = {
    "clean-hands": Feat(
        "Clean hands", "Win with no act of yours that raises {track}.", "scroll", _clean_hands
    ),
    "iron-rod": Feat(
        "The iron rod", "Win with {track} within two of defeat.", "muskets", _iron_rod
    ),
    "mercy": Feat(
        "Mercy", "Win, having taken three leaders or more and spared them all.", "letter", _mercy
    ),
    "clean-sweep": Feat(
        "A clean sweep",
        "Win with four leaders or more taken, and none at large.",
        "sabre",
        lambda story: len(story.fates) >= 4 and all(fate.taken for fate in story.fates),
    ),
    "let-them-run": Feat(
        "Let them run",
        "Win with three leaders still at large.",
        "pikes",
        lambda story: sum(not fate.taken for fate in story.fates) >= 3,
    ),
    "spymaster": Feat(
        "Spymaster", "Win, having foiled three plots in every four.", "shot", _spymaster
    ),
    "beach": Feat(
        "On the beaches", "Win, having beaten two armies where they landed.", "ship", _beach
    ),
    "gate": Feat(
        "At the gates", "Win, having beaten three armies next to the capital.", "capital", _gate
    ),
    "fabius": Feat(
        "Fabius",
        "Win, having broken off four battles.",
        "boot",
        lambda story: len(story.all(r.Disengaged)) >= 4,
    ),
    "unburnt": Feat(
        "The unburnt land",
        "Win after turn 5, with at most two towns ever Pillaged.",
        "town",
        lambda story: (
            len({each.town for each in story.all(r.Pillaged)}) <= 2 and story.view.turn > 5
        ),
    ),
    "empty-hands": Feat(
        "Soldiers only",
        "Win without playing a card.",
        "drum",
        lambda story: not story.all(r.CardPlayed),
    ),
    "in-reserve": Feat(
        "In reserve", "Win with a general who never marched.", "garrison", _three_swords
    ),
}


def feats_of(story: Chronicle) -> tuple[str, ...]:
    won = story.view.outcome == Outcome.VICTORY
    return tuple(name for name, feat in FEATS.items() if won and feat.done(story))
