"""Why the advisor gives a plan. Each reason is read from the position, or from a fork of it."""

from ...game import Game
from ...rules.planning import reach, towns_in_reach
from ...rules.queries import Order, View, attrition_losses, is_foiled
from ...scenario.phrasing import counted, odds_words, percent
from ..doctrine.trial_answers import answer_worths
from ..giving_orders import fork_after
from ..planner import Plan, appraise
from ..planner.lookahead import Thinking
from .cards import why_use
from .tactics import why_tactic
from .towns import stakes_in, why_go

_CLOSE_CALL, _CLEAR = 2, 15  # In AP, as the bots price a position.


def reason(game: Game, plan: Plan) -> Thinking[str]:
    """Work out one sentence: what to do, a colon, and why."""
    view, scenario, order = game.view(), game.scenario, plan.orders[-1]
    if not order.general:
        return _for_the_whole_army(game, order)
    army, name = view.generals[order.general], scenario.generals[order.general].name
    here = scenario.board.towns[army.town].name
    there = scenario.board.towns[order.town].name if order.town else here
    if order.verb in ("move", "sail"):
        why = yield from why_go(game, plan)
        return f"Send {name} to {there}: {why}."
    if order.verb in ("play", "ability"):
        means = scenario.assets[order.card] if order.card else scenario.generals[army.id].ability
        assert means
        verb, aim = "play" if order.card else "use", f" on {there}" if order.town else ""
        return f"Have {name} {verb} {means.name}{aim}: {why_use(game, order)}."
    if order.verb == "attack":
        odds = game.preview(order).attack
        assert odds
        return (
            f"Attack with {name} at {here}: {stakes_in(game, army.town)}, and he clears it "
            f"{percent(odds.clears)} of the time."
        )
    if order.verb == "retreat":
        return f"Retreat {name} to {there}: {_why_retreat(view, order.town)}."
    return _for_a_general(game, order, here, there)


def _for_a_general(game: Game, order: Order, here: str, there: str) -> str:
    view, scenario = game.view(), game.scenario
    army, commander = view.generals[order.general], scenario.generals[order.general]
    name, arm = commander.name, order.arm.replace("-", " ")
    whose = f"{name}'s {arm}" if arm else name
    markers = f"{len(view.pillaged)} of the {scenario.endings.markers} markers that bring anarchy"
    markers += " is out" if len(view.pillaged) == 1 else " are out"
    short = f"he has only {army.regiments} of his {commander.regiments} regiments"
    strength = f"his army has {counted(army.strength, 'regiment')}"
    hand = f"he can then keep the best {scenario.hand.limit} of his cards"
    if (room := scenario.hand.limit - len(army.hand)) > 0:
        hand = f"his hand has room for {counted(room, 'more card')}"
    card = scenario.assets[order.card].name if order.card else ""
    return {
        "repair": f"Have {name} repair {here}: it costs no AP, and {markers}.",
        "pillage": f"Have {name} pillage {here}: it denies the {scenario.sides.french} a road.",
        "replace": f"Have {name} replace a regiment from {there}: {short}.",
        "elite": f"Have {name} raise elite {arm}: {here} can replace the veterans that it takes.",
        "give": f"Take the veterans from {whose}: {strength}.",
        "bombard": f"Have {name} bombard {here}: if its output is destroyed, it arms no band.",
        "join": f"Have {name} march to the guns: {strength} to add to the battle.",
        "reserve": f"Hold {whose} in reserve: {strength}, and the line can do without them.",
        "commit": f"Commit {whose}: a regiment in reserve does not fire.",
        "withdraw": f"Withdraw {name} to {there}: the line is outnumbered.",
        "pacify": f"Have {name} pacify {here}: {markers}.",
        "recruit": f"Have {name} recruit: {short}.",
        "entrench": f"Have {name} entrench: a garrison will help if the enemy comes to {here}.",
        "drill": f"Have {name} drill: he has AP to spare, and raw regiments roll half their dice.",
        "draw": f"Have {name} draw: {hand}.",
        "discard": f"Discard {card}: it is the card that {name} is least likely to need.",
        "lose": f"Let {whose} take the loss: {strength}.",
    }[order.verb]


def _why_retreat(view: View, town: str) -> str:
    board = view.scenario.board
    if town in view.bands:
        return "every town open to him has bands, and none has fewer"
    if town == board.capital:
        return "it is the capital, and has no enemy"
    links = counted(board.from_capital[town], "link")
    return f"it has no enemy, and is {links} from {board.towns[board.capital].name}"


def _margin_words(game: Game, order: Order, others: str) -> str:
    """Say how much better an answer does than the others, when each is tried on forks."""
    worth = appraise(game.view())
    worths = answer_worths(game, worth)
    if len(worths) == 1:
        return f"{others} would only bring the question back"
    margin = worths.pop(order) - max(worths.values())
    if margin >= worth.weights.disaster / 10:
        return f"the game itself hangs on it, and {others} may throw it away"
    if margin < _CLOSE_CALL:
        return f"it is a close call, and {others} would do about as well"
    how_much = "much" if margin > _CLEAR else "a little"
    return f"when each is tried, {others} leaves you {how_much} worse off"


def _for_the_whole_army(game: Game, order: Order) -> str:
    question = game.view().question
    if question and question.kind == "tactic":
        return why_tactic(game, order, question.town or "")
    if order.option and (asked := game.dialog()):
        label = next(option.label for option in asked.options if option.order == order)
        others = " or ".join(f"“{each.label}”" for each in asked.options if each.order != order)
        if not others:
            return f"Choose “{label}”: no other course is open."
        if question and question.kind in ("staff", "reform"):
            return f"Choose “{label}”: by a rough estimate, it is about as good as any on offer."
        return f"Choose “{label}”: {_margin_words(game, order, others)}."
    if order.verb == "end":
        return "End the turn: the advisor finds no order that is worth its cost."
    if order.verb == "hold":
        return "Hold: the line can do without them."
    if order.verb == "raid":
        return f"Attack the {order.arm} of their reserve: by your count, it is there."
    odds = game.preview("fight").battle
    assert odds
    if odds.is_a_day:
        return "Open the battle: there is nothing more to prepare."
    share = odds_words(odds.victory, estimated=odds.estimated)
    chance = f"fought to the end, you win {share} of the time"
    if order.verb == "disengage":
        risked = counted(odds.at_risk, "regiment")
        return f"Disengage: {chance}, and the next round puts {risked} at risk."
    if odds.victory >= 0.5:
        return f"Fight: {chance}."
    if not game.allows(Order("disengage")):
        return f"Fight: you cannot disengage now, though {chance}."
    return f"Fight one more round: the regiments that it takes from them stay lost. But {chance}."


def drawback(game: Game, plan: Plan) -> str:
    """Return what the plan gives up, where a player might not see it."""
    view, scenario, order = game.view(), game.scenario, plan.orders[-1]
    if not (army := view.generals.get(order.general)):
        return ""
    if order.verb == "attack" and attrition_losses(view, army.town):
        commander, odds = scenario.generals[army.id], game.preview(order).attack
        can_leave = army.links < commander.free_links
        can_leave |= army.ap - game.cost(order) >= scenario.costs.move
        if commander.suffers_attrition and not can_leave and odds and any(odds.dispersed[:-1]):
            return "If any band survives, he cannot march away from the attrition."
    if order.verb in ("move", "sail") and len(view.armies_in(army.town)) > 1:
        for foe in view.french.values():
            places = (foe.town, *towns_in_reach(view, foe.id))
            if army.town in places and order.town not in places:
                here, him = scenario.board.towns[army.town].name, scenario.expeditions[foe.id].name
                return f"He will miss any battle with {him} at {here}."
    if order.verb in ("move", "sail") and view.plots:
        trial = fork_after(game, plan.orders)
        if (
            army.town in view.plots
            and army.town not in view.bands
            and not is_foiled(trial.view(), army.town)
        ):
            return f"It leaves the plot at {scenario.board.towns[army.town].name} unanswered."
        # An army that bands have halted may yet clear them, and march on.
        then, armies = trial.view(), trial.view().generals.values()
        free = {a.id: scenario.generals[a.id].free_links - a.links for a in armies}
        near = {t for a in armies for t in reach(then, a.id, a.town, free[a.id], a.ap).costs}
        for town in () if trial.outcome else scenario.board.in_order(then.plots):
            if town in game.routes(army.id) and town not in near:
                name = scenario.board.towns[town].name
                return f"It gives up the plot at {name}, which nobody else can reach."
    return ""
