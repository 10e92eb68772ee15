"""The optional rules' orders, questions and reports, in a player's words."""

from collections import Counter
from collections.abc import Iterable

from ..rules.queries import BRITISH, Order
from ..scenario import Scenario
from ..scenario.words import counted, listed
from ..world import reports as r
from . import glossary

ARM_LABELS = {"infantry": "Foot", "cavalry": "Horse", "artillery": "Guns", "baggage": "Baggage"}


def arm_name(kind: str) -> str:
    return kind.replace("-", " ")


def arms_listed(kinds: Iterable[str]) -> str:
    return listed([f"{count} {arm_name(kind)}" for kind, count in Counter(kinds).items()])


def offers(scenario: Scenario) -> dict[str, tuple[str, str, str]]:
    """For each verb of a button: its label, what it does, and its rule."""
    return {
        "pillage": (
            "Pillage",
            f"Burn this town to deny the {scenario.sides.french} its road. The marker counts "
            "against you.",
            "pillage-attacks.2",
        ),
        "repair": (
            "Repair",
            "Lift the marker in his town for nothing. He then marches no more this turn.",
            "pillage-attacks.4",
        ),
        "replace": (
            "Replace…",
            "Replace a lost regiment here, from the output of a city that can supply him.",
            "front-line-replacements",
        ),
        "elite": (
            "Elite…",
            "In a city, turn two regiments into a step of an elite one, which hits more easily.",
            "elite-units",
        ),
        "bombard": (
            "Bombard",
            "Turn his artillery on the city. With its output wrecked, it cannot arm a band.",
            "infrastructure-damage.2",
        ),
        "withdraw": (
            "Withdraw…",
            "An army that is wholly in reserve leaves, while the others fight on.",
            "reserves.3",
        ),
    }


def label(scenario: Scenario, order: Order, *, raiding: bool) -> str:
    """Of a button that gives this very order."""
    if order.arm:
        return ARM_LABELS.get(order.arm, "Elite")
    return {
        "join": f"Join, for {scenario.optional.join_cost} AP",
        "hold": "Fire on the line" if raiding else "Hold",
        "play": f"Against the {scenario.sides.french}",
    }[order.verb]


def explained(scenario: Scenario, order: Order) -> str:
    arm, numbers = arm_name(order.arm), scenario.optional
    return {
        "reserve": f"Hold back one regiment of {arm}. It neither fires nor is hit.",
        "commit": f"Bring one regiment of {arm} into the line.",
        "lose": f"Lose one regiment of {arm}.",
        "give": f"Remove one regiment of {arm}, for its veterans.",
        "elite": f"A step of elite {arm}, for {numbers.elite_cost} AP, 1 PP and two regiments.",
        "raid": f"Fire on the {arm} of their reserve. If it has none, the attack is wasted.",
        "join": "Only one army may come by each road in a round.",
        "hold": "Let the round go on.",
        "play": "They fire with your artillery in every round.",
    }[order.verb]


def told(scenario: Scenario, report: r.Report) -> tuple[str, bool] | None:
    """A line for the log, and whether it is the invader's doing."""
    british, french = glossary.british(scenario), glossary.french(scenario)
    match report:
        case r.Volley():
            hits = counted(sum(die >= report.hit_on for die in report.dice), "hit")
            ours, target = report.side == BRITISH, arm_name(report.target)
            aim = {"line": "", "city": " on the city"}.get(target, f" on the {target}")
            who = f"{british if ours else french} {arm_name(report.arm)}"
            return (
                f"{who}{aim}: {counted(len(report.dice), 'die', 'dice')} for {report.hit_on}+, "
                f"{hits}.",
                not ours,
            )
        case r.ReserveShown():
            theirs = report.side != BRITISH
            found = any(kind.endswith(report.arm) for kind in report.kinds)
            text = f"The {french if theirs else british} reserve is raided for its {report.arm}."
            return (
                f"{text} It holds "
                f"{arms_listed(report.kinds)}{'' if found else ': the attack is wasted'}.",
                not theirs,
            )
        case r.FrenchReinforced():
            name = scenario.expeditions[report.expedition].name
            return f"Booty brings {name} {arms_listed(report.kinds)}.", True
        case r.Posted() if report.rule.startswith("reserves"):
            army = scenario.generals.get(report.army) or scenario.expeditions[report.army]
            verb = "holds back" if report.stance == "reserve" else "commits"
            return (
                f"{army.name} {verb} {counted(len(report.regiments), 'regiment')}.",
                report.army in scenario.expeditions,
            )
        case r.ChitSet():
            return _chit(scenario, report)
    return None


def _chit(scenario: Scenario, report: r.ChitSet) -> tuple[str, bool] | None:
    general, towns = scenario.generals.get(report.on), scenario.board.towns
    if report.cause == "wrecked" and report.on in towns:
        return f"{glossary.town(scenario, report.on)} takes a destruction marker.", True
    if report.cause == "rebuilt" and report.on in towns:
        return f"{glossary.town(scenario, report.on)} clears a destruction marker.", False
    if report.rule == "front-line-replacements" and report.on in towns:
        return f"{glossary.town(scenario, report.on)} sends a replacement.", False
    if report.cause == "batteries":
        return f"The batteries leave the ship with {counted(report.number, 'step')}.", False
    if general and report.number and report.chit == "stopped":
        return f"The rough ground ends {general.name}'s marching.", False
    if general and report.number and report.chit in ("bombarding", "mortars"):
        return (
            f"{general.name} lays his {'mortars' if report.chit == 'mortars' else 'guns'} on the "
            "city.",
            False,
        )
    return None
