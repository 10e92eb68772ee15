"""Feats: victories that ask for a different way to play."""

from collections.abc import Callable
from typing import NamedTuple

from ...rules.queries import Shift
from ...text.chronicle import Chronicle, losing_track
from ...world import reports as r
from ...world.progress import Outcome


class Feat(NamedTuple):
    name: str
    words: str  # {track} is the one that loses the game
    emblem: str
    done: Callable[[Chronicle], bool]


def _raises(chronicle: Chronicle, cause: str) -> bool:
    track = losing_track(chronicle.scenario)
    card = chronicle.scenario.assets.get(cause.removeprefix("card:"))
    effects = [*chronicle.scenario.scripts.get(cause, ()), *([card.effect] if card else [])]
    return any(isinstance(e, Shift) and track and e.track == track[0] and e.by > 0 for e in effects)


def _chosen(chose: r.Chose) -> str:
    return f"choice:{chose.about}.{chose.option}"


def _clean_hands(chronicle: Chronicle) -> bool:
    acts = [*map(_chosen, chronicle.all(r.Chose))]
    acts += [f"card:{each.card}" for each in chronicle.all(r.CardPlayed)]
    acts += [f"ability:{each.general}" for each in chronicle.all(r.AbilityUsed)]
    harsh = any(_raises(chronicle, act) for act in acts)
    return bool(losing_track(chronicle.scenario)) and not harsh


def _iron_rod(chronicle: Chronicle) -> bool:
    track = losing_track(chronicle.scenario)
    return track is not None and chronicle.view.tracks[track[0]] >= track[1] - 2


def _mercy(chronicle: Chronicle) -> bool:
    harsh = any(_raises(chronicle, _chosen(each)) for each in chronicle.sentences)
    return len(chronicle.sentences) >= 3 and not harsh


def _beach(chronicle: Chronicle) -> bool:
    landed = {each.expedition for each in chronicle.all(r.Landed)}
    marched = {each.expedition for each in chronicle.all(r.FrenchMarched)}
    return len(landed.intersection(chronicle.view.destroyed) - marched) >= 2


def _gate(chronicle: Chronicle) -> bool:
    board = chronicle.scenario.board
    gates = board.neighbours[board.capital]
    return sum(each.town in gates for each in chronicle.all(r.FrenchDestroyed)) >= 3


def _spymaster(chronicle: Chronicle) -> bool:
    return chronicle.plots("foiled") >= max(1, 3 * chronicle.plots("hatched"))


def _never_marched(chronicle: Chronicle) -> bool:
    return bool(chronicle.view.generals.keys() - {each.general for each in chronicle.all(r.Moved)})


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
        lambda chronicle: len(chronicle.fates) >= 4 and all(fate.taken for fate in chronicle.fates),
    ),
    "let-them-run": Feat(
        "Let them run",
        "Win with three leaders still at large.",
        "pikes",
        lambda chronicle: sum(not fate.taken for fate in chronicle.fates) >= 3,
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
        lambda chronicle: len(chronicle.all(r.Disengaged)) >= 4,
    ),
    "unburnt": Feat(
        "The unburnt land",
        "Win after turn 5, with at most two towns ever Pillaged.",
        "town",
        lambda chronicle: (
            len({each.town for each in chronicle.all(r.Pillaged)}) <= 2 and chronicle.view.turn > 5
        ),
    ),
    "empty-hands": Feat(
        "Soldiers only",
        "Win without playing a card.",
        "drum",
        lambda chronicle: not chronicle.all(r.CardPlayed),
    ),
    "in-reserve": Feat(
        "In reserve", "Win with a general who never marched.", "garrison", _never_marched
    ),
}


def feats_of(chronicle: Chronicle) -> tuple[str, ...]:
    won = chronicle.view.outcome == Outcome.VICTORY
    return tuple(name for name, feat in FEATS.items() if won and feat.done(chronicle))
