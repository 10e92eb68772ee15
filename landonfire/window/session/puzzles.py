"""The positions: one-turn puzzles, from data/positions.toml."""

from dataclasses import field, replace
from functools import cache

from ...game import Game, start_from
from ...rules.queries import Position
from ...scenario import Scenario, load_scenario
from ...scenario.files.documents import Document, read_toml
from ...scenario.phrasing import counted, listed
from ...scenario.resources import shipped_folder
from ...scenario.validation import validate_as
from ...scenario.value_types import FrozenDict, Keyed, section
from ...text.chronicle import Chronicle
from ...text.log import ending_line
from ...world import reports as r


@section
class Goal:
    """What a puzzle asks for. The game and every general must also outlast the turn."""

    foil: int = 0
    capture: int = 0
    unburnt: bool = False
    unharmed: bool = False
    tracks: Keyed[str, int] = field(default_factory=FrozenDict)
    """The most at which each may end."""

    def words(self, scenario: Scenario) -> str:
        parts = ["Survive this turn"]
        if self.foil:
            parts.append(f"foil {counted(self.foil, 'plot') if self.foil > 1 else 'the plot'}")
        if self.capture:
            parts.append("capture the leader")
        if self.unburnt:
            parts.append("let no town be Pillaged")
        for track, most in self.tracks.items():
            parts.append(f"end with {scenario.tracks[track].name} at {most} or less")
        if self.unharmed:
            parts.append("lose no regiment")
        return f"{listed(parts)}."

    def missed(self, game: Game) -> str:
        """Return what went wrong in the finished turn, or "" if the goal was met."""
        chronicle, scenario = Chronicle(game), game.scenario
        if game.outcome:
            return ending_line(scenario, chronicle.ended)
        for lost in chronicle.all(r.GeneralLost):
            return f"{scenario.generals[lost.general].name} lost his last regiment."
        if self.unharmed and (losses := chronicle.all(r.RegimentsLost)):
            return f"You lost {counted(sum(len(each.regiments) for each in losses), 'regiment')}."
        if self.unburnt and (burned := chronicle.all(r.Pillaged)):
            return f"{listed([scenario.board.towns[each.town].name for each in burned])} burned."
        if len(chronicle.view.captured) < self.capture:
            return "The leader is still at large."
        if chronicle.plots("foiled") < self.foil:
            return f"{counted(chronicle.plots('hatched'), 'plot')} hatched."
        for name, most in self.tracks.items():
            if (value := chronicle.view.tracks[name]) > most:
                return f"{scenario.tracks[name].name} is at {value}."
        return ""


@section
class Puzzle:
    title: str
    brief: str
    hint: str
    lesson: str
    goal: Goal
    given: Position
    solution: tuple[str, ...]
    slip: tuple[str, ...] = ()
    """What a player would try first."""
    origin: str = ""
    """The doctrine's game of The Rising that a hard one comes from."""

    def game(self, seed: int = 0) -> Game:
        return start_from(replace(puzzle_rules(), title=self.title), self.given, seed)


def is_over(game: Game) -> bool:
    return bool(game.outcome) or game.turn > 1


@cache
def puzzle_rules() -> Scenario:
    return load_scenario(shipped_folder("data/positions/rules.toml"))


@cache
def raw_puzzles() -> dict[str, Document]:
    """Return each puzzle's raw data by id. Unlike `puzzles`, it loads no scenario."""
    return dict(read_toml(shipped_folder("data/positions.toml"))["positions"])


def puzzle_from(document: Document) -> Puzzle:
    scenario = puzzle_rules()
    absent = {name: {"out": True} for name in scenario.generals}
    given = document["given"] | {"generals": absent | document["given"]["generals"]}
    whole = document | {"given": given | {"events": ["quiet"]}}
    puzzle, misfits = validate_as(Puzzle, whole, scenario.known)
    assert puzzle, misfits
    return puzzle


@cache
def puzzles() -> dict[str, Puzzle]:
    return {name: puzzle_from(document) for name, document in raw_puzzles().items()}
