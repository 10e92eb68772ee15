"""The advisor: the planner's next plan, with its reason in a sentence."""

from dataclasses import dataclass

from ..game import Game
from ..rules.queries import Order, View, hooks_of, turns_from_capital
from ..scenario.effects import Effect
from ..scenario.words import counted, percent
from .planner import Plan, Planner, finish
from .planner.lookahead import Thinking


@dataclass(frozen=True)
class Advice:
    """Orders up to the next roll or choice. They are empty if the general asked about is done."""

    orders: tuple[Order, ...]
    reason: str


def advise(game: Game, general: str | None = None) -> Advice:
    """What to do next, with one general or with any. The game is not changed."""
    return finish(advising(game, general))


def advising(
    game: Game, general: str | None = None, planner: Planner | None = None
) -> Thinking[Advice]:
    """As `advise`, in slices. The game must not move until they are done."""
    if game.outcome:
        return Advice((), "The game is over.")
    plan = yield from (planner or Planner()).think(game, general)
    if not plan.orders:
        return Advice(
            (), f"{game.scenario.generals[general or ''].name} has nothing useful left to do."
        )
    return Advice(plan.orders, f"{_reason(game, plan)} {_given_up(game, plan)}".strip())


def _reason(game: Game, plan: Plan) -> str:
    view, scenario, order = game.view(), game.scenario, plan.orders[-1]
    if not order.general:
        return _call(game, order)
    army, name = view.generals[order.general], scenario.generals[order.general].name
    here = scenario.board.towns[army.town].name
    there = scenario.board.towns[order.town].name if order.town else here
    if order.verb in ("move", "sail"):
        return f"Send {name} to {there}: {_why_go(game, plan)}."
    if order.verb in ("play", "ability"):
        means = scenario.assets[order.card] if order.card else scenario.generals[army.id].ability
        assert means
        verb, aim = "play" if order.card else "use", f" on {there}" * bool(order.town)
        return f"Have {name} {verb} {means.name}{aim}: {_why_use(game, order, means.effect)}."
    if order.verb == "attack":
        odds = game.preview(order).attack
        assert odds
        return (
            f"Attack with {name} at {here}: {_trouble(view, army.town)}, and he clears it "
            f"{percent(odds.clears)} of the time."
        )
    markers = (
        f"{len(view.pillaged)} of the {scenario.endings.markers} markers that bring anarchy are out"
    )
    full = scenario.generals[army.id].regiments
    card = scenario.assets[order.card].name if order.card else ""
    arm = order.arm.replace("-", " ")
    whose = f"'s {arm}" * bool(arm)
    return {
        "repair": f"Have {name} repair {here}: it is free, and he has no further to go.",
        "pillage": f"Have {name} pillage {here}: it denies the {scenario.sides.french} a road.",
        "replace": f"Have {name} replace a regiment from {there}: he has only {army.regiments}.",
        "elite": f"Have {name} raise elite {arm}: the veterans are cheaply replaced here.",
        "give": f"Take the veterans from {name}{whose}: it is the most easily spared.",
        "bombard": f"Have {name} bombard {here}: with no output, it can arm no band.",
        "join": f"Have {name} march to the guns: the battle is not yet safe.",
        "reserve": f"Hold {name}{whose} in reserve: he has too few regiments to risk.",
        "commit": f"Commit {name}{whose}: the line is wearing thin.",
        "withdraw": f"Withdraw {name} to {there}: the battle is going badly.",
        "pacify": f"Have {name} pacify {here}: {markers}.",
        "recruit": f"Have {name} recruit: he has only {army.regiments} of his {full} regiments.",
        "draw": f"Have {name} draw: cards will do more with that AP than a march.",
        "discard": f"Discard {card}: it is the least useful card that {name} holds.",
        "lose": f"Let {name}{whose} take the loss: nothing here is spared more easily.",
        "retreat": f"Retreat {name} to {there}: no town open to him is safer.",
    }[order.verb]


def _given_up(game: Game, plan: Plan) -> str:
    """What the plan costs, where a player might not see it."""
    view, scenario, order = game.view(), game.scenario, plan.orders[-1]
    if not (army := view.generals.get(order.general)):
        return ""
    if order.verb == "attack" and army.town not in {each.town for each in view.french.values()}:
        stranded = army.ap - game.cost(order) < scenario.costs.move
        if stranded and scenario.generals[army.id].suffers_attrition and scenario.losses.attrition:
            return "It takes his last AP, and risks attrition, but the gain is worth that."
    if order.verb in ("move", "sail") and view.plots:
        trial = game.fork(seed=0)
        for each in plan.orders:
            trial.apply(each)
        after = trial.view()
        reach = {town for name in after.generals for town in trial.routes(name)}
        lost = [
            town
            for town in trial.outlook().hatching
            if town in game.routes(army.id) and town not in (*reach, order.town)
        ]
        if lost and not trial.outcome:
            name = scenario.board.towns[lost[0]].name
            return f"It gives up the plot at {name}, which nobody else can reach."
    return ""


def _call(game: Game, order: Order) -> str:
    if order.option and (asked := game.dialog()):
        label = next(option.label for option in asked.options if option.order == order)
        others = " or ".join(f"“{each.label}”" for each in asked.options if each.order != order)
        return f"Choose “{label}”: here it does more for you than {others or 'waiting'}."
    if order.verb == "end":
        return "End the turn: no general has anything useful left to do."
    if order.verb == "hold":
        return "Hold: the line can do without them."
    if order.verb == "raid":
        return f"Attack the {order.arm} of their reserve: by your count, it is there."
    odds = game.preview("fight").battle
    assert odds
    chance = (
        f"fought to the end, you win {percent(odds.victory)} of the time"
        + ", by an estimate" * odds.estimated
    )
    return (
        f"Fight: {chance}." if order.verb == "fight" else f"Disengage and save the army: {chance}."
    )


def _trouble(view: View, town: str) -> str:
    """What is wrong with a town that holds bands."""
    scenario, bands = view.scenario, view.bands[town]
    if any(army.town == town for army in view.french.values()):
        return "each band left will cost a regiment in the battle"
    for leader in view.leaders.values():
        if leader.town == town and leader.risen:
            return f"{scenario.leaders[leader.id].name} is captured if the town is cleared"
    if town in view.plots:
        return "the plot there cannot be foiled while a band remains"
    if town == scenario.board.capital:
        return f"{scenario.endings.capital_bands} bands there lose the game"
    short = hooks_of(scenario).pillage_bands(scenario)[town] - len(bands)
    if town not in view.pillaged and short <= 0:
        return "it will be Pillaged this turn"
    faction = max((band.faction for band in bands), key=view.band_count)
    count, spec = view.band_count(faction), scenario.factions[faction]
    if count >= scenario.alarms.bands:
        return f"the {spec.name} have {count} of their {spec.bands} bands out"
    if town in view.pillaged:
        return f"it is Pillaged, and the {scenario.sides.rebels} hold it"
    cheap = f"the {scenario.sides.rebels} there are cheap to reach"
    return "it is one band from pillage" if short == 1 else cheap


def _why_go(game: Game, plan: Plan) -> str:
    view, scenario, last = game.view(), game.scenario, plan.orders[-1]
    town, army = last.town, view.generals[last.general]
    ashore = [each for each in view.french.values() if each.town]
    if town == plan.post and ashore:
        foe = min(ashore, key=lambda each: scenario.board.distances(town)[each.town or town])
        name, turns = scenario.expeditions[foe.id].name, turns_from_capital(view, foe.id)
        capital = scenario.board.towns[scenario.board.capital].name
        what = "joins the attack on" if foe.town == town else "bars the road to"
        return f"he {what} {name}, who is {counted(turns or 0, 'turn')} from {capital}"
    if town in view.bands:
        trial = game.fork(seed=0)
        for order in plan.orders:
            trial.apply(order)
        if trial.why_not(attack := Order("attack", army.id)):
            return "no town is Pillaged while an army stands in it"
        odds = trial.preview(attack).attack
        assert odds
        return (
            f"{_trouble(view, town)}, and his first attack clears it {percent(odds.clears)} of "
            "the time"
        )
    if town in view.plots:
        return f"that foils a plot of {counted(view.plots[town].bands, 'band')}"
    for leader in view.leaders.values():
        if leader.town == town:
            name = scenario.leaders[leader.id].name
            return f"{name} is about to rise there, and no town burns under an army"
    if town in view.pillaged:
        return "it is Pillaged, and he can pacify it"
    if army.town in view.bands and scenario.generals[army.id].suffers_attrition:
        return f"if he stays among the {scenario.sides.rebels}, he will lose regiments"
    if scenario.board.towns[town].city and army.regiments < scenario.generals[army.id].regiments:
        return "he can fill his ranks there"
    return "he will be better placed there for next turn"


def _why_use(game: Game, order: Order, effect: Effect) -> str:
    odds, kind = game.preview(order), effect.kind
    if kind == "draw" and not odds.cost:
        return "it brings a card, and costs nothing"
    if kind == "against-rebels" and odds.attack and odds.attack_before:
        before, after = percent(odds.attack_before.clears), percent(odds.attack.clears)
        return f"it lifts his chance of clearing the town from {before} to {after}"
    if kind == "against-french" and odds.battle and odds.battle_before:
        saved = odds.battle_before.mean_losses - odds.battle.mean_losses
        return (
            f"it saves {saved:.1f} regiments on average, and you win "
            f"{percent(odds.battle.victory)} of the time"
        )
    return effect.advice
