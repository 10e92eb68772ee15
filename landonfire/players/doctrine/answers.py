"""Answers to the questions that interrupt a turn."""

from ...game import Game, outcome_of_answer
from ...rules.planning import links_to_go
from ...rules.queries import BattleOdds, Order
from ...world.progress import Outcome, Phase
from . import optional_rules
from .card_play import worth_in_hand
from .day_plans import retreat_order, tactic_order
from .evaluation import Worth
from .next_job import battle_preparation
from .staff_choices import best_within_doubt, general_worth, reform_worth
from .trial_answers import answer_by_trial

# Below this chance of winning, what is left of the army is worth more than the damage it may do.
_HOPELESS = 0.3
_GENERALS_DOUBT = 1.0  # AP a turn.
_REFORMS_DOUBT = 0.5  # A share of the best one's worth.


def answer(game: Game, worth: Worth, seed: int = 0) -> Order:
    """Answer any question. Orders that it knows go by rule of thumb, and others by trial."""
    view, legal = worth.view, game.legal_orders()
    if len(legal) == 1:
        return legal[0]
    if Order("fight") in legal:
        return _in_battle(game, worth)
    assert view.question
    match view.question.kind:
        case "tactic":
            return tactic_order(game, worth, view.question.town or "")
        case "retreat" if view.scenario.battle:
            return retreat_order(game, worth, view.question.town or "")
        case "staff":
            worths = {order: general_worth(worth, order.option) for order in legal}
            return best_within_doubt(worths, _GENERALS_DOUBT, seed)
        case "reform":
            worths = {order: reform_worth(worth, order.option) for order in legal}
            return best_within_doubt(worths, _REFORMS_DOUBT * abs(max(worths.values())), seed)
    match legal[0]:
        case Order(verb="discard"):
            return min(legal, key=lambda order: worth_in_hand(view, order.card))
        case Order(verb="lose", arm=""):
            return max(legal, key=lambda order: _can_spare(worth, order.general))
        case Order(verb="retreat"):
            # Toward the capital, to stand in the invader's way again.
            links, home = view.scenario.board.from_capital, 0 if worth.goals.is_mobile else 9
            return min(
                legal, key=lambda o: (len(view.bands.get(o.town, ())), links[o.town] or home)
            )
    return optional_rules.answer(game, view) or answer_by_trial(game, worth)


def fixed_course(game: Game, course: str | None) -> Order | None:
    """Return the order for a dilemma's course, unless it is closed, endless or fatal."""
    asked = game.view().question
    if not (course and asked) or asked.kind in ("tactic", "staff", "reform"):
        return None
    order = next((each for each in game.legal_orders() if each.option == course), None)
    if order is None:
        return None
    sequel = outcome_of_answer(game, order, 0, whole_turn=False)
    is_fatal = sequel.view.outcome not in (None, Outcome.VICTORY)
    return None if is_fatal or sequel.is_endless else order


def _in_battle(game: Game, worth: Worth) -> Order:
    view = worth.view
    assert view.question
    field = view.question.town or ""
    if worth.optional and (order := optional_rules.reserve_order(game, view, field)):
        return order
    for army in view.armies_in(field):
        order = battle_preparation(worth, army, ability=False)
        if order and game.allows(order):
            return order
    odds = game.preview(Order("fight")).battle if game.allows(Order("disengage")) else None
    return Order("disengage" if odds and _should_break_off(worth, field, odds) else "fight")


def _can_spare(worth: Worth, general: str) -> tuple[bool, int, int]:
    army = worth.view.army(general)
    assert army
    return army.strength > 1, army.strength, -len(army.waiting)


def _should_break_off(worth: Worth, field: str | None, odds: BattleOdds) -> bool:
    view, hopeless = worth.view, odds.victory < _HOPELESS and odds.at_risk * 2 >= odds.regiments
    if not worth.goals.is_mobile:
        return hopeless
    french = [army for army in view.french.values() if army.town == field]
    to_go = min(links_to_go(view, army.id) for army in french)
    if view.phase == Phase.BATTLE and to_go == 1:
        return False  # they have yet to march this turn, and nothing could then bar the way
    # Their losses are for good, and ours are not: so fight on until a general is at stake.
    armies = [army.strength for army in view.generals.values() if army.town == field]
    dear = odds.regiments - odds.at_risk < len(armies) + worth.weights.remnant
    return (
        hopeless
        or (dear and odds.victory < worth.weights.break_off + 0.3)
        or (odds.victory < worth.weights.break_off / 2 and to_go > 2)
    )
