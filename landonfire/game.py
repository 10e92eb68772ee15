"""Game: the one door to the rules."""

import secrets
import weakref
from collections.abc import Iterable
from typing import NamedTuple

from .rules.core.menus import Dialog
from .rules.core.orders import IllegalOrder, Order, names_only_what_exists
from .rules.forecast.answers import AnswerOutcome, play_out_answer, view_after_effects
from .rules.forecast.consequences import Consequences, consequences, dialog
from .rules.forecast.outlook import Outlook, outlook
from .rules.forecast.preview import Preview, preview
from .rules.forecast.routes import NOWHERE, Routes, routes
from .rules.forecast.turn import Forecast, Forecaster
from .rules.positions.arranging import arrange
from .rules.positions.position import Position
from .rules.ruleset import parse_order, ruleset_of, world_of
from .rules.turn import questions
from .rules.turn.history import Entry, History
from .rules.turn.refusals import Refusal, prompt, word_refusal
from .rules.turn.scheduler import EndlessChain, advance
from .rules.turn.setup import new_world
from .rules.view.apply_report import apply_report
from .rules.view.fork import fork_of
from .rules.view.view import View, detach
from .scenario import Scenario
from .world.chance import Script
from .world.progress import Outcome, Phase
from .world.reports import Report
from .world.world import Snapshot, World


class Game:
    """One game, from set-up to its end. The same seed and orders always give the same game.

    With `history=False` it keeps no record and cannot undo, which suits batches.
    Games may be interleaved freely, and pickled. Use each from one thread at a time.

    >>> from landonfire import load_scenario
    >>> game = Game(load_scenario("1796"), seed=7)
    >>> reports = game.apply("move moore kildare")
    >>> game.view().generals["moore"].town
    'kildare'
    >>> print(game.why_not("move lake cork"))
    No road leads straight from Dublin to Cork (rule 3.3).
    >>> game.undo()
    True
    """

    def __init__(
        self, scenario: Scenario, seed: int | None = None, *, history: bool = True
    ) -> None:
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        if type(seed) is not int:
            raise TypeError(f"a seed is a whole number, not {seed!r}")
        self._open(new_world(scenario, ruleset_of(scenario), seed), history)

    def _take(self, world: World, history: History | None) -> "Game":
        self._world = world
        self._history = history
        self._legal: list[Order] | None = None
        self._allowed: Order | None = None  # the last that `allows` passed
        self._anchor: tuple[Snapshot, list[Order | None]] | None = None
        self._view: weakref.ref[View] | None = None
        return self

    def _open(self, world: World, history: bool, until: Phase | None = None) -> None:
        self._take(world, History([]) if history else None)
        if self._history:
            self._history.mark(world)
        self._advance(None, until)

    @property
    def scenario(self) -> Scenario:
        return self._world.scenario

    @property
    def seed(self) -> int:
        """For showing to the player. A bot that reads it is cheating."""
        return self._world.luck.seed

    @property
    def turn(self) -> int:
        return self._world.progress.turn

    @property
    def outcome(self) -> Outcome | None:
        return self._world.progress.outcome

    @property
    def history(self) -> tuple[Entry, ...]:
        """Each order with its reports, after a first entry for the set-up."""
        return tuple(self._history.entries) if self._history else ()

    def legal_orders(self) -> list[Order]:
        """Return every order that may be given now. There are none only once the game is over."""
        if self._legal is None:
            self._legal = questions.legal_orders(self._world)
        return self._legal.copy()

    def apply(self, order: Order | str) -> tuple[Report, ...]:
        """Give an order, and play on to the next decision. Raises IllegalOrder, or
        EndlessChain if the scenario's triggers run away. Either way, nothing has changed.
        """
        return self._advance(self._checked(order))

    def allows(self, order: Order) -> bool:
        """Tell whether an `Order` is legal. This is quicker than `why_not` or `legal_orders`."""
        world = self._world
        if not names_only_what_exists(order, world.scenario) or questions.refusal_for(world, order):
            return False
        self._allowed = order
        return True

    def why_not(self, order: Order | str) -> Refusal | None:
        """Return why an order would be refused, or `None`. Raises MalformedOrder."""
        parsed = parse_order(str(order), self.scenario)
        reason = questions.refusal_for(self._world, parsed)
        return word_refusal(self._world, parsed, reason) if reason else None

    def cost(self, order: Order | str) -> int:
        """Return the AP that an order asks, whether or not it can be given."""
        return questions.cost(self._world, parse_order(str(order), self.scenario))

    def preview(self, order: Order | str) -> Preview:
        """Return an order's cost and its exact odds. Raises IllegalOrder."""
        return preview(self._world, self._checked(order))

    def try_out(self, order: Order | str, seed: int = 0) -> View:
        """Return the board on a fork, after an order's effects and before the game goes on."""
        return view_after_effects(self._world, self._checked(order), seed)

    def routes(self, general: str) -> Routes:
        """Return the cheapest way to each town that a general can reach now."""
        world, steps = self._world, self._world.progress.steps
        if general not in self.scenario.generals:
            general = parse_order(f"attack {general}", self.scenario).general
        army = world.generals.get(general)
        return routes(world, army) if army and steps and steps[-1].name == "orders" else NOWHERE

    def dialog(self) -> Dialog | None:
        """Return the question in hand, in words, with a labelled option for each legal order."""
        return dialog(self._world)

    def forecast(self) -> Forecast:
        """Return what the rest of the turn will bring if no more orders are given, with chances."""
        return Forecaster(self._world).finish()

    def outlook(self) -> Outlook:
        """Return the attrition, battles and pillage that are on their way, before any chance."""
        return outlook(self._world)

    def view(self) -> View:
        """Return all that a player may see now."""
        view = self._view() if self._view else None
        if view is None:
            view = View(self._world)
            self._view = weakref.ref(view)
        return view

    def copy(self) -> "Game":
        """Return an exact copy, with the same future dice."""
        return _blank()._take(self._world.copy(), self._history and self._history.copy())

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    __copy__ = copy

    def __getstate__(self) -> "SavedGame":
        """Return the whole state, since the entities live in esper and not in this object."""
        return to_saved_game(self)

    def __setstate__(self, record: "SavedGame") -> None:
        self._take(world_of(record.scenario, record.state), record.history)

    def fork(self, seed: int) -> "Game":
        """Return a copy for looking ahead, with all that is unseen reshuffled, and no history."""
        return _blank()._take(fork_of(self._world, seed), None)

    @property
    def can_undo(self) -> bool:
        return self._history is not None and self._history.can_undo

    @property
    def can_redo(self) -> bool:
        return self._history is not None and bool(self._history.undone)

    def undo(self) -> bool:
        """Take back the last order, unless it rolled or revealed. Tells whether it did."""
        history = self._history
        if not (history and history.can_undo):
            return False
        world = history.replay(self.scenario, ruleset_of(self.scenario), len(history.entries) - 1)
        order = history.entries.pop().order
        assert world
        assert order
        history.undone.append(order)
        self._take(world, history)
        return True

    def redo(self) -> bool:
        """Give again the order last undone. Tells whether there was one."""
        if not (self._history and self._history.undone):
            return False
        self.apply(self._history.undone[-1])
        return True

    def _checked(self, order: Order | str) -> Order:
        if type(order) is Order and (
            order is self._allowed or (self._legal and order in self._legal) or self.allows(order)
        ):
            return order
        parsed = parse_order(str(order), self.scenario)
        if reason := questions.refusal_for(self._world, parsed):
            refusal = word_refusal(self._world, parsed, reason)
            error = IllegalOrder(f"{parsed}: {refusal}")
            error.rule = refusal.rule
            raise error
        return parsed

    def _advance(self, order: Order | None, until: Phase | None = None) -> tuple[Report, ...]:
        # A view is lazy, so one that somebody still holds must be read before the world changes.
        if self._view is not None and (view := self._view()) is not None:
            detach(view)
        self._view = self._legal = self._allowed = None
        world = self._world
        if world.scenario.format < 2:
            reports = advance(world, order, until)
        else:
            reports = self._advance_or_go_back(order, until)
        if self._history:
            self._history.record(self._world, order, reports)
        return reports

    def _advance_or_go_back(self, order: Order | None, until: Phase | None) -> tuple[Report, ...]:
        """Advance, but if triggers run away, restore the position by replaying the orders."""
        world = self._world
        if self._anchor is None:
            self._anchor = world.snapshot(), []
        start, orders = self._anchor
        try:
            reports = advance(world, order, until)
        except EndlessChain:
            self._take(world_of(self.scenario, start), self._history)
            for each in orders:
                advance(self._world, each)
            raise
        orders.append(order)
        return reports


def _blank() -> Game:
    return Game.__new__(Game)


# The rest serves saves, situations and the window, and is not part of the public interface.


class SavedGame(NamedTuple):
    """Everything that a save holds."""

    scenario: Scenario
    state: Snapshot
    history: History | None


def to_saved_game(game: Game) -> SavedGame:
    return SavedGame(game.scenario, game._world.snapshot(), game._history and game._history.copy())


def from_saved_game(record: SavedGame) -> Game:
    """Go on from the stored state. Undo stops there if today's rules would not lead to it."""
    scenario, state, history = record
    game = _blank()._take(world_of(scenario, state), history)
    if history:
        replayed = history.replay(scenario, ruleset_of(scenario), len(history.entries))
        if replayed is None or View(replayed) != game.view():
            history.mark(game._world)
        trial = _blank()._take(game._world.copy(), None)
        for order in reversed(history.undone):
            if trial.why_not(order):
                history.undone.clear()
                break
            trial.apply(order)
    return game


def has_just_revealed(game: Game) -> bool:
    """Tell whether the order that was just given rolled a die or showed a secret."""
    return game._world.chance.revealed


def consequences_of(game: Game, orders: Iterable[Order]) -> Consequences:
    """Return what a card, an ability or a course would do, given its legal orders."""
    return consequences(game._world, orders)


def outcome_of_answer(game: Game, answer: Order, seed: int, *, whole_turn: bool) -> AnswerOutcome:
    """Return where a legal answer to the question in hand leads, on a fork."""
    return play_out_answer(game._world, answer, seed, whole_turn=whole_turn)


def forecaster_of(game: Game) -> Forecaster:
    return Forecaster(game._world)


def default_answer(game: Game) -> Order:
    return questions.default_answer(game._world)


def prompt_of(game: Game, general: str) -> str:
    return prompt(game._world, general)


def opening_view(game: Game) -> View:
    """Return the board before the first report of the game's history."""
    assert game._history
    return detach(View(world_of(game.scenario, game._history.checkpoints[0].state)))


def views_by_turn(game: Game) -> list[View]:
    """Return the board as each turn ended, and as it stands now."""
    if not game.history:
        return [game.view()]
    view, turns = opening_view(game), {}
    for entry in game.history:
        for report in entry.reports:
            view = apply_report(view, report)
            turns[view.turn] = view
    return list(turns.values()) or [view]


def rewound_game(game: Game, entries: int) -> Game | None:
    """Return the game as it stood after so many entries of its history, with the same dice.

    It is `None` if the game was played under other rules, and this is not the start of a turn.
    """
    scenario, _, history = to_saved_game(game)
    assert history
    if entries == len(history.entries):
        return game.copy()
    world = history.replay(scenario, ruleset_of(scenario), entries)
    kept = [each for each in history.checkpoints if each.entries <= entries]
    return _blank()._take(world, History(kept, history.entries[:entries])) if world else None


def start_from(scenario: Scenario, position: Position, seed: int, *, history: bool = True) -> Game:
    game = _blank()
    game._open(arrange(scenario, position, seed), history)
    return game


class ScriptedGame(Game):
    """A game from a given position, with scripted dice and picks, that can stop before a phase."""

    def __init__(
        self, scenario: Scenario, position: Position, script: Script, until: Phase | None
    ) -> None:
        world = arrange(scenario, position, seed=0)
        world.chance.script = script
        self._open(world, history=False, until=until)

    def apply(self, order: Order | str, until: Phase | None = None) -> tuple[Report, ...]:
        return self._advance(self._checked(order), until)

    @property
    def about_to_begin(self) -> Phase | None:
        steps = self._world.progress.steps
        return Phase(steps[-1].who) if steps and steps[-1].name == "phase" else None
