"""What following a piece of advice would answer, and what it would give up."""

from collections.abc import Sequence

from ...game import Game, consequences_of
from ...players.playing import fork_after
from ...rules.queries import Order
from ...scenario.words import counted, listed
from ...text import wording
from ...text.story import crossings


def _threats(game: Game) -> set[str]:
    scenario, outlook = game.scenario, game.outlook()
    return {
        *(f"the plot at {wording.town(scenario, town)}" for town in outlook.hatching),
        *(f"the march of {scenario.leaders[name].name}" for name in outlook.marching),
        *(f"the burning of {wording.town(scenario, town)}" for town in outlook.pillage),
    }


def weighed(game: Game, orders: Sequence[Order]) -> list[str]:
    if not orders:
        return []
    view, last = game.view(), orders[-1]
    has_effects = last.verb in ("play", "ability", "choose") and game.allows(last)
    lines = crossings(view, consequences_of(game, [last])) if has_effects else []
    army = view.generals.get(last.general)
    if not (army and view.question and view.question.kind == "orders"):
        return lines
    marches = [order for order in orders if order.verb in ("move", "sail")]
    trial = fork_after(game, marches)
    before, after = _threats(game), _threats(trial)
    if answered := sorted(before - after):
        lines.append(f"That stops {listed(answered)}.")
    if allowed := sorted(after - before):
        lines.append(f"The price is {listed(allowed)}.")
    left = fork_after(game, orders).view().generals.get(army.id, army).ap
    if army.ap and not left:
        loss = trial.outlook().attrition.get(last.town if marches else army.town, 0)
        exposed = loss and game.scenario.generals[army.id].suffers_attrition
        risk = f", and if the bands stay he loses {counted(loss, 'regiment')}" * bool(exposed)
        lines.append(f"It takes his last AP{risk}.")
    elif marches and marches[-1] is last and trial.allows(Order("attack", army.id)):
        lines.append("The attack is a separate order.")
    return lines
