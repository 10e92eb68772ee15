"""A finished game as a page of history, written from its reports."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from ..game import Game, views_by_turn
from ..rules.queries import staff_of, verdict
from ..scenario import Scenario
from ..scenario.phrasing import counted, listed
from ..world import reports as r
from ..world.progress import Outcome
from . import glossary
from .adversary import papers

R = TypeVar("R", bound=r.Report)


class LeaderFate(NamedTuple):
    leader: str
    town: str  # where he was taken, or last seen
    taken: int = 0  # The turn of his capture, or 0 if he is at large.
    course: str = ""  # the name of what was chosen for him


def losing_track(scenario: Scenario) -> tuple[str, int] | None:
    """Return the track that loses the game when it rises, and the value at which it does."""
    for objective in scenario.objectives.values():
        for each in objective.if_ if objective.outcome == "defeat" else ():
            if each.track and each.at_least is not None:
                return each.track, each.at_least
    return None


def turn_starts(game: Game) -> dict[int, int]:
    """Return, for each turn, the length of the history when its orders began."""
    return {
        report.turn: length
        for length, entry in enumerate(game.history, 1)
        for report in entry.reports
        if isinstance(report, r.PhaseBegan) and report.phase == "orders"
    }


class Chronicle:
    """The history of one game, told in chapters."""

    def __init__(self, game: Game) -> None:
        self.scenario, self.view, self.turns = game.scenario, game.view(), views_by_turn(game)
        self.dated: list[tuple[int, r.Report]] = []
        self.starts = turn_starts(game)
        turn = self.turns[0].turn
        for entry in game.history:
            for report in entry.reports:
                if isinstance(report, r.PhaseBegan):
                    turn = report.turn
                self.dated.append((turn, report))
        self.fates = self._fates()

    def all(self, kind: type[R]) -> list[R]:
        return [report for _, report in self.dated if isinstance(report, kind)]

    def when(self, kind: type[R]) -> list[tuple[int, R]]:
        return [(turn, report) for turn, report in self.dated if isinstance(report, kind)]

    def plots(self, cause: str) -> int:
        return sum(e.piece.kind == "plot" and e.cause == cause for e in self.all(r.PieceRemoved))

    @property
    def ended(self) -> r.GameEnded:
        assert self.view.outcome
        return next(iter(self.all(r.GameEnded)), r.GameEnded("1", "", self.view.outcome))

    def _course(self, chose: r.Chose) -> str:
        event = self.scenario.events.get(chose.about)
        course = event.choices.get(chose.option) if event else None
        return course.name if course else ""

    def _fates(self) -> list[LeaderFate]:
        """Return each leader's fate. The choice that follows a capture is his sentence."""
        fates: dict[str, LeaderFate] = {}
        waiting: list[str] = []
        self.sentences: list[r.Chose] = []
        for turn, report in self.dated:
            match report:
                case r.PieceSet(piece=piece) if piece.kind == "leader" and piece.risen:
                    fates[piece.id] = LeaderFate(piece.id, piece.town)
                case r.PieceRemoved(piece=piece, cause="captured") if piece.kind == "leader":
                    fates[piece.id] = LeaderFate(piece.id, piece.town, turn)
                    waiting.append(piece.id)
                case r.Chose(question="choice") if waiting:
                    name = waiting.pop(0)
                    fates[name] = fates[name]._replace(course=self._course(report))
                    self.sentences.append(report)
                case r.EventDrawn() | r.Paid() | r.PhaseBegan():
                    waiting.clear()
        return list(fates.values())

    def _town(self, town: str) -> str:
        return glossary.town(self.scenario, town)

    def _invasions(self) -> Iterator[str]:
        landed = {each.expedition: (turn, each.town) for turn, each in self.when(r.Landed)}
        beaten = {each.expedition: (turn, each.town) for turn, each in self.when(r.FrenchDestroyed)}
        for name in dict.fromkeys([*landed, *beaten, *self.view.french]):
            deeds, army = [], self.view.french.get(name)
            turn, port = landed.get(name, (0, ""))
            way = glossary.approach(self.scenario, name)
            if port:
                deeds.append(f"{way.landed} at {self._town(port)} in turn {turn}")
            if name in beaten:
                turn, town = beaten[name]
                where = "there" if town == port else f"at {self._town(town)}"
                deeds.append(f"was beaten {where} in turn {turn}")
            elif army and army.town == self.scenario.board.capital:
                strength = counted(army.regiments, "regiment")
                deeds.append(f"entered {self._town(army.town)} with {strength}")
            elif army and army.town:
                deeds.append(f"still held {self._town(army.town)}")
            elif army:
                deeds.append(f"was still {way.at_sea}")
            yield f"{self.scenario.expeditions[name].name} {', and '.join(deeds)}."

    def _country(self) -> Iterator[str]:
        rose, dispersed = len(self.all(r.BandPlaced)), len(self.all(r.BandDispersed))
        yield (
            f"In {counted(self.view.turn, 'turn')}, {counted(rose, 'band')} rose and "
            f"{dispersed} dispersed."
        )
        if laid := self.plots("foiled") + self.plots("hatched"):
            yield f"You foiled {self.plots('foiled')} of {counted(laid, 'plot')}."
        burned = [self._town(town) for town in dict.fromkeys(e.town for e in self.all(r.Pillaged))]
        named = [*burned[:3], f"{len(burned) - 3} other towns"] if len(burned) > 4 else burned
        yield f"{listed(named) or 'No town'} burned."
        lost = sum(len(each.regiments) for each in self.all(r.RegimentsLost))
        fallen = [self.scenario.generals[each.general].name for each in self.all(r.GeneralLost)]
        ruin = f", and the whole command of {listed(fallen)}" if fallen else ""
        yield f"You lost {counted(lost, 'regiment')}{ruin}."

    def _leaders(self) -> Iterator[str]:
        taken = [fate for fate in self.fates if fate.taken]
        for course in dict.fromkeys(fate.course for fate in taken):
            names = [
                f"{self.scenario.leaders[fate.leader].name} at {self._town(fate.town)}"
                for fate in taken
                if fate.course == course
            ]
            of_each = "of each " if len(names) > 1 else ""
            order = f"; {of_each}you wrote “{course}”" if course else ""
            yield f"You took {listed(names)}{order}."
        if free := [self.scenario.leaders[f.leader].name for f in self.fates if not f.taken]:
            yield f"{listed(free)} {'were' if free[1:] else 'was'} never taken."

    def _decisions(self) -> Iterator[str]:
        if self.scenario.staff:
            names = [self.scenario.generals[name].name for name in staff_of(self.view)]
            yield f"Your staff: {listed(names)}."
        for name in self.view.pieces_of("reform"):
            yield f"A reform: {self.scenario.reforms[name].name}."
        for chose in self.all(r.Chose):
            if not any(chose is each for each in self.sentences) and self._course(chose):
                yield f"{self.scenario.events[chose.about].name}: “{self._course(chose)}”."

    def _papers(self) -> Iterator[str]:
        yield "\n\n".join(papers(self.scenario, self.dated))

    def _peace(self) -> Iterator[str]:
        view = self.view
        state = [f"{counted(len(view.pillaged), 'town')} Pillaged"]
        state.append(f"{counted(sum(map(len, view.bands.values())), 'band')} in arms")
        state += [f"{self.scenario.tracks[n].name} at {value}" for n, value in view.tracks.items()]
        yield f"You left {listed(state)}."
        if view.outcome == Outcome.VICTORY and (peace := verdict(view)) and peace.history:
            yield f"Afterward: {peace.history}"

    def chapters(self) -> list[tuple[str, str]]:
        won = self.view.outcome == Outcome.VICTORY
        chapters = {
            "The invasion": self._invasions(),
            "The enemy’s papers": self._papers(),
            "The leaders": self._leaders(),
            "The country": self._country(),
            "The peace" if won else "What was left": self._peace(),
            "Your decisions": self._decisions(),
        }
        told = {heading: " ".join(filter(None, lines)) for heading, lines in chapters.items()}
        return [(heading, text) for heading, text in told.items() if text]
