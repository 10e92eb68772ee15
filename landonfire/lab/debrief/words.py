"""The debrief's sentences: what the player did, what the bot does, and what comes of each."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from ...rules.planning import towns_in_reach
from ...rules.queries import Order, View, design_afoot, is_foiled
from ...scenario import Scenario
from ...scenario.phrasing import counted, listed
from ...text import descriptions, glossary
from ...text.forecast import chance_words
from ...world import reports as r
from ...world.progress import Outcome
from .decisions import Decision
from .estimates import Estimate
from .playouts import Fact, Facts

BEST = "your best turn"
LOOSEST = "a turn that left much undone"
TURNING = "where the game slipped away"
_MOST_DEEDS = 4
_MOST_FACTS = 3
# For each fact, the least difference that is worth a word. It is negative if more is worse.
_NOTABLE = {
    **{"defeat": -0.08, "beaten": 0.15, "general": -0.15, "design": -0.25},
    **{"pillaged": -0.7, "bands": -2.0, "leaders": -0.5, "track": -0.9},
    **{"regiments": 2.0, "cards": 2.0, "invaders": -2.0},
}
_REMEDIES = {
    "pillaged": "save towns that are about to burn, and pacify those that have",
    "bands": "foil more plots, and attack more",
    "leaders": "hunt the leaders sooner",
    "regiments": "recruit, and avoid attrition",
    "cards": "draw more cards in port",
    "invaders": "play cards against the {french} before you fight them",
}
_WIDEST_GAP = 3  # so that no one fact outweighs all the others
_NEAR = 0.04  # a difference in the chance of winning that is too small to name
_IDLE = 3  # AP more than the bot leaves unspent


def heading(decision: Decision, chance: Estimate, gain: Estimate, title: str = "") -> str:
    """Word what a decision did to the chance of winning, or give it a title."""
    what, after = (
        "your orders" if decision.is_orders else "your choice",
        min(1, max(0, chance.value + gain.value)),
    )
    if title in (LOOSEST, TURNING) or not gain.is_clear:
        way = "better" if gain.value > 0 else "worse"
        how = "did about as well as" if abs(gain.value) < _NEAR else f"probably did {way} than"
        near = f"{what} {how} the bot’s ({after:.0%} against {chance.value:.0%})"
        return f"Turn {decision.turn}: {title or near}"
    change = f"from {chance.value:.0%} to {after:.0%}"
    return (
        f"Turn {decision.turn}: {what} {'raised' if gain.value > 0 else 'cut'} your chance {change}"
    )


def contrast(ours: Decision, bots: Decision, *, better: bool) -> tuple[str, str]:
    """Return a sentence on the player's decision, and one on the bot's from the same position."""
    if not ours.is_orders:
        return _answers(ours, bots)
    did, does = _deeds(ours), _deeds(bots)
    own = [words for key, words in did.items() if key not in does][:_MOST_DEEDS]
    other = [words for key, words in does.items() if key not in did][:_MOST_DEEDS]
    if len(ours.orders) == 1:
        own = ["gave no orders"]
    elif better:
        own = own or ["did much as the bot does"]
    elif open_road := _open_road(ours.before_last.view(), bots.before_last.view()):
        own = [open_road, *own[: _MOST_DEEDS - 1]]
    else:
        own = [*own[: _MOST_DEEDS - 2], *_left_undone(ours, bots)]
    is_alike = bool(did.keys() & does.keys())
    start = "Where you and the bot differ, you" if own and is_alike else "You"
    # A post that both take is still the first thing that a second try must get right.
    shared = [words for key, words in _posts(bots.before_last.view()) if key in did][:1]
    bot = f"The bot too {shared[0]}. It also" if shared and other else "The bot"
    return (
        f"{start} {_series(own or [*did.values()][:_MOST_DEEDS] or ['only marched'])}.",
        f"{bot} {_series(other or ['did much the same'])}.",
    )


def _series(deeds: list[str]) -> str:
    """Join phrases that may have an "and" of their own."""
    return ", and ".join(filter(None, [", ".join(deeds[:-1]), deeds[-1]]))


def _left_undone(ours: Decision, bots: Decision) -> Iterator[str]:
    if (plots := _unanswered(ours)) > _unanswered(bots):
        yield f"left {counted(plots, 'plot')} unanswered"
    if (unspent := _unspent(ours)) >= _unspent(bots) + _IDLE:
        yield f"left {unspent} AP unspent"


def _unanswered(decision: Decision) -> int:
    view = decision.before_last.view()
    return sum(not is_foiled(view, town) for town in view.plots)


def _unspent(decision: Decision) -> int:
    return sum(army.ap for army in decision.before_last.view().generals.values())


def _deeds(decision: Decision) -> dict[object, str]:
    """Return what a turn's orders did, the weightiest first, each under a key to compare by."""
    view, scenario = decision.before_last.view(), decision.before.scenario
    deeds: dict[object, str] = dict(_posts(view))
    attacks, pacified, counts = defaultdict[str, list[str]](list), [], Counter[str]()
    for report in decision.own_reports:
        match report:
            case r.PieceRemoved(piece=piece, cause="captured"):
                deeds["took", piece.id] = f"took {scenario.leaders[piece.id].name}"
            case r.Attacked(town=town, general=name):
                attacks[town].append(scenario.generals[name].name)
            case r.Pacified(town=town):
                pacified.append(town)
            case r.RegimentsRaised(regiments=regiments):
                counts["regiment"] += len(regiments)
            case r.CardsDrawn(cards=cards):
                counts["card"] += len(cards)
    deeds |= _guards(view)
    for town, names in attacks.items():
        if ("guard", town) not in deeds:
            deeds["attack", town] = f"attacked at {glossary.town(scenario, town)} with {names[0]}"
    for order in (each for each in decision.orders if each.verb == "play"):
        aim = f" on {glossary.town(scenario, order.town)}" if order.town else ""
        deeds["play", order.card] = f"played {scenario.assets[order.card].name}{aim}"
    for town in pacified:
        deeds["pacify", town] = f"pacified {glossary.town(scenario, town)}"
    for thing, verb in (("regiment", "raised"), ("card", "drew")):
        if counts[thing] > 1:
            deeds[thing] = f"{verb} {counted(counts[thing], thing)}"
    return deeds


def _names(view: View, town: str) -> str:
    return listed([view.scenario.generals[army.id].name for army in view.armies_in(town)])


def _posts(view: View) -> Iterator[tuple[object, str]]:
    """Yield the armies that stand where an invader is, or may come this turn."""
    scenario = view.scenario
    for invader in (each for each in view.french.values() if each.town):
        foe = scenario.expeditions[invader.id].name
        for town in dict.fromkeys((invader.town or "", *towns_in_reach(view, invader.id))):
            if town != scenario.board.capital and (armies := view.armies_in(town)):
                how = f"attacked {foe}" if town == invader.town else f"barred {foe}’s road"
                who = _names(view, town) + " alone" * (len(armies) == 1)
                yield (town, len(armies)), f"{how} at {glossary.town(scenario, town)} with {who}"


def _open_road(ours: View, bots: View) -> str:
    """Say that the player opposed no invader, if the bot does."""
    if any(_posts(ours)) or not any(_posts(bots)):
        return ""
    scenario, capital = ours.scenario, ours.scenario.board.capital
    foes = listed(
        [scenario.expeditions[each.id].name for each in ours.french.values() if each.town]
    )
    waiting = f" (armies in {glossary.capital(scenario)} do not bar it)" * bool(
        ours.armies_in(capital)
    )
    return f"left the road open to {foes}{waiting}"


def _guards(view: View) -> dict[object, str]:
    scenario, design, guards = view.scenario, design_afoot(view), dict[object, str]()
    for town in design.towns if design and design.due == view.turn else ():
        if design and view.armies_in(town):
            against = f"against the design “{scenario.designs[design.id].name}”"
            guards["guard", town] = f"held {glossary.town(scenario, town)} {against}"
    for town in (town for town in view.plots if is_foiled(view, town)):
        foiled = f"foiled the plot at {glossary.town(scenario, town)} with {_names(view, town)}"
        guards.setdefault(("guard", town), foiled)
    return guards


def _answers(ours: Decision, bots: Decision) -> tuple[str, str]:
    """Word the first answer at which the two part."""
    game = ours.before.copy()
    for own, other in zip(ours.orders, bots.orders, strict=False):
        if own != other:
            break
        game.apply(own)
    else:
        return "You answered as the bot does.", ""
    view, asked = game.view(), game.dialog()
    labels = {option.order: option.label for option in asked.options} if asked else {}
    assert view.question
    town, event = view.question.town, view.scenario.events.get(view.question.about or "")
    where = f"At {glossary.town(view.scenario, town)}, you" if town else "You"
    where = f"On “{event.name}”, you" if event else where
    did, does = (f"chose “{labels[o]}”" if o in labels else _answer(view, o) for o in (own, other))
    return f"{where} {did}.", f"The bot {does}."


def _answer(view: View, order: Order) -> str:
    scenario = view.scenario
    name = scenario.generals[order.general].name if order.general else ""
    card = scenario.assets[order.card].name if order.card else ""
    town = glossary.town(scenario, order.town) if order.town else ""
    tactic = scenario.tactics.get(order.option)
    return {
        "fight": "went straight on to fight",
        "disengage": "broke off the battle",
        "attack": f"had {name} attack the bands first",
        "play": f"played {card}",
        "ability": f"used {name}’s ability",
        "discard": f"discarded {card}",
        "lose": f"let {name} take the loss",
        "retreat": f"had {name} fall back to {town}",
        "choose": f"chose “{tactic.name if tactic else order.option}”",
    }.get(order.verb, f"gave the order “{order}”")


def _gaps(ours: Facts, bots: Facts) -> dict[Fact, float]:
    """Return by how much the player's side is better in each fact, where 1 is worth a word."""
    facts = (fact for fact in {**ours, **bots} if fact[0] in _NOTABLE)
    return {f: (ours.get(f, 0) - bots.get(f, 0)) / _NOTABLE[f[0]] for f in facts}


def shortfall(ours: Facts, bots: Facts) -> float:
    """Return the sum of the gaps in which the player's side is clearly worse."""
    return sum(min(_WIDEST_GAP, -gap) for gap in _gaps(ours, bots).values() if gap <= -1)


def _notable(ours: Facts, bots: Facts, *, better: bool, scale: float = 1) -> list[Fact]:
    """Return the facts in which the player's side is clearly better, or worse, the most first."""
    sizes = _gaps(ours, bots) if better else _gaps(bots, ours)
    return sorted((f for f in sizes if sizes[f] >= scale), key=lambda fact: -sizes[fact])


def _amount(scenario: Scenario, fact: Fact, more: float) -> str:
    """Word a difference in something that is counted, or return "" for any other fact."""
    (kind, name), size = fact, str(max(1, round(abs(more))))
    if kind == "track":
        return f"{scenario.tracks[name].name} {size} {'higher' if more > 0 else 'lower'}"
    one, many = {
        "pillaged": ("town Pillaged", "towns Pillaged"),
        "bands": ("band in arms", "bands in arms"),
        "leaders": ("leader at large", "leaders at large"),
        "regiments": ("regiment", "regiments"),
        "cards": ("card in hand", "cards in hand"),
        "invaders": (
            f"{glossary.french(scenario)} regiment standing",
            f"{glossary.french(scenario)} regiments standing",
        ),
    }.get(kind, ("", ""))
    return one and f"{size} {'more' if more > 0 else 'fewer'} {one if size == '1' else many}"


def _happening(scenario: Scenario, fact: Fact) -> str:
    match fact:
        case "beaten", name:
            return f"{scenario.expeditions[name].name} is beaten"
        case "general", name:
            return f"{scenario.generals[name].name} is lost"
        case "design", name:
            return f"The enemy’s design “{scenario.designs[name].name}” succeeds"
    return f"The game is lost ({descriptions.outcome(Outcome(fact[1])).lower()})"


def effect(scenario: Scenario, ours: Facts, bots: Facts, *, better: bool) -> str:
    """Say how the turn ends differently, on average, after the player's decision."""
    sentences, amounts = [], []
    for fact in _notable(ours, bots, better=better)[:_MOST_FACTS]:
        own, other = ours.get(fact, 0), bots.get(fact, 0)
        if amount := _amount(scenario, fact, own - other):
            amounts.append(amount)
        else:
            sentences.append(
                f"{_happening(scenario, fact)} that turn {chance_words(own)} of the time your way, "
                f"and {chance_words(other)} the bot’s."
            )
    if amounts:
        sentences.append(f"Against the bot’s, your way usually leaves {listed(amounts)}.")
    return " ".join(sentences) or "The turn ends much the same either way."


def habits(scenario: Scenario, turns: Sequence[tuple[Facts, Facts]]) -> str:
    """Say what to work on, from what an average turn of the player's left worse than the bot's."""
    facts = dict.fromkeys(fact for sides in turns for side in sides for fact in side)
    ours, bots = ({f: fmean(each[n].get(f, 0) for each in turns) for f in facts} for n in (0, 1))
    counsel = []
    remedies = _REMEDIES if scenario.board.ports else _REMEDIES | {"cards": "save your cards"}
    own, other = (round(side.get(("unspent", ""), 0)) for side in (ours, bots))
    if own >= other + _IDLE:
        counsel.append(f"spend your AP (you waste {own} a turn, where the bot wastes {other})")
    for fact in _notable(ours, bots, better=False, scale=0.6):
        if fact[0] in remedies and abs(gap := ours[fact] - bots[fact]) >= 0.5:
            remedy = remedies[fact[0]].format(french=glossary.french(scenario))
            counsel.append(f"{remedy} ({_amount(scenario, fact, gap)} a turn than the bot)")
    return f"To work on: {'; '.join(counsel[:_MOST_FACTS])}." if counsel else ""
