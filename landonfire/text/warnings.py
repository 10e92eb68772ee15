"""The warnings that are worth stopping the player for before he ends the turn."""

from collections.abc import Iterator

from ..game import Game
from ..rules.queries import Estimate, Forecast, Happening, Order, View, is_foiled
from ..scenario.phrasing import counted, listed
from ..world.progress import Outcome
from . import glossary
from .forecast import (
    attacks_on_us,
    chance_words,
    destroyed_by,
    likeliest_defeat,
    threat,
    to_win,
    with_chances,
)

_LIKELY = 0.1  # The least chance of losing the game that is worth a warning.


def _danger(view: View, forecast: Forecast) -> list[str]:
    """Return a line on the chance of losing before the next orders, if that is worth a warning."""
    if (chance := sum(forecast.defeats.values())) <= _LIKELY:
        return []
    how = likeliest_defeat(view, forecast)
    return [
        f"The chance of losing the game this turn is {chance_words(chance)}, most likely {how}."
    ]


def _will(estimate: Estimate) -> str:
    return "will" if estimate.is_certain else "may"


def expected_losses(view: View, forecast: Forecast) -> Iterator[str]:
    scenario = view.scenario
    for loss in forecast.of(Happening.ATTRITION, _LIKELY):
        harm = f"cost you {counted(round(loss.mean), 'regiment')}"
        if doomed := destroyed_by(view, forecast, loss):
            harm = f"destroy {listed(doomed)} for good"
        yield f"Attrition {_will(loss)} {harm} at {glossary.town(scenario, loss.town)}."
    for loss in forecast.of(Happening.STARVING, _LIKELY):
        town = glossary.town(scenario, loss.town)
        yield f"You are cut off at {town}, and {_will(loss)} lose a regiment."
    last_army = forecast.defeats.get(Outcome.ARMIES_LOST, 0) > _LIKELY
    for battle in forecast.of(Happening.BATTLE):
        names = [glossary.general(scenario, army.id) for army in view.armies_in(battle.town)]
        if battle in attacks_on_us(view, forecast):
            if battle.mean < (1 - _LIKELY if len(names) == 1 or last_army else 0.5):
                caught = "caught there alone" if len(names) == 1 else "caught there"
                result = f"{listed(names)} would be {caught}: {to_win(battle)}."
                result += " Even a lost battle would weaken the invader." if scenario.battle else ""
                yield f"{threat(view, forecast, battle)} {result}"
        elif battle.mean < 0.5 <= battle.chance:
            town = glossary.town(scenario, battle.town)
            result = "not win the day" if scenario.battle else "lose the battle"
            yield f"You will probably {result} at {town}: {to_win(battle)}."


def missed_opportunities(game: Game, forecast: Forecast) -> Iterator[str]:
    """Yield the plots and leaders that a general could still deal with, at no cost elsewhere."""
    scenario, view = game.scenario, game.view()
    posts = {*view.plots, *view.bands, *(leader.town for leader in view.leaders.values())}
    posts |= {town for design in view.pieces_of("design").values() for town in design.towns}
    posts |= {battle.town for battle in forecast.of(Happening.BATTLE)}
    open_plots = [t for t in view.plots if not is_foiled(view, t) and t not in view.bands]
    for name, army in view.generals.items():
        who, here = scenario.generals[name].name, glossary.town(scenario, army.town)
        if game.allows(Order("attack", name)):
            if army.town in view.plots:
                yield f"{who} foils the plot at {here} only if he clears the town of bands."
            for leader in view.leaders.values():
                if leader.risen and leader.town == army.town:
                    prize = scenario.leaders[leader.id].name
                    yield f"{who} can still attack at {here}, and may take {prize}."
        routes = () if army.town in posts else game.routes(name)
        if town := next((town for town in open_plots if town in routes), None):
            open_plots.remove(town)
            yield f"{who} can still reach {glossary.town(scenario, town)}, and foil its plot."


def end_of_turn(game: Game, forecast: Forecast) -> list[str]:
    scenario, view = game.scenario, game.view()
    lines = [*_danger(view, forecast), *expected_losses(view, forecast)]
    armies = view.generals.values()
    for design in forecast.of(Happening.DESIGN, 0.5):
        name = scenario.designs[design.who].name
        lines.append(f"The design will probably succeed: {name}, {chance_words(design.chance)}.")
    if idle := [glossary.general(scenario, a.id) for a in armies if a.ap and not a.acted]:
        lines.append(f"{listed(idle)} {'has' if len(idle) == 1 else 'have'} had no orders.")
    if forecast.defeats.get(Outcome.CAPITAL_TAKEN, 0) >= 0.5:
        return lines  # Plots and leaders would only distract him from it.
    lines += missed_opportunities(game, forecast)
    # Some plots hatch in every turn, so they alone are no reason to stop him.
    hatching = [(each.town, each.chance) for each in forecast.of(Happening.HATCHING, 0.5)]
    if lines and (hatching := [each for each in hatching if each[0] in view.plots]):
        lines.append(f"Plots that may hatch: {with_chances(view, hatching)}")
    for march in forecast.of(Happening.LEADER_MARCH, 0.5) if lines else ():
        name, town = scenario.leaders[march.who].name, glossary.town(scenario, march.town)
        lines.append(f"{name} may march on {town}: {chance_words(march.chance)}.")
    return lines
