"""A component on a French army, a modifier, and a question before each volley, from outside."""

from typing import ClassVar, NamedTuple

from landonfire.rules.armies.battle import is_battle, round_steps
from landonfire.rules.core.menus import Menu
from landonfire.rules.core.modifiers import modifies
from landonfire.rules.core.systems import System, step
from landonfire.rules.core.verbs import RefusalReason, Verb
from landonfire.world.entity import component
from landonfire.world.progress import Step


@component
class Morale(NamedTuple):
    morale: int


class Taunt(Verb):
    """It lowers the morale of the French in his town, and at 0 takes the component away."""

    name, rule = "taunt", "v.1"

    def gate(self, world, general):
        if not any(army.town == general.town for army in world.query(Morale)):
            return RefusalReason("v.1", "No army here has morale to lose")
        return None

    def act(self, world, general, order):
        army = next(army for army in world.query(Morale) if army.town == general.town)
        if army.morale > 1:
            world.put(army.id, Morale(army.morale - 1))
        else:
            world.remove(army.id, Morale)


class Boast(Verb):
    name, rule = "boast", "v.2"

    def act(self, world, general, order):
        for name in world.french:
            world.put(name, Morale(2))


class MoraleSystem(System):
    forms: ClassVar = {"taunt": "GENERAL", "boast": "GENERAL"}
    verbs: ClassVar = {"orders": (Taunt(), Boast())}


class FireOrHold(Menu):
    """To hold fire is to stand and be shot at. Its cost shows only in the steps that follow."""

    kind = "fire-or-hold"

    def options(self, world, step):
        return ["hold-fire", "volley"] if is_battle(world, step.town) else []

    def choose(self, world, step, option):
        if option == "hold-fire":
            world.progress.steps[-1] = Step("stand", step.town)


class VolleySystem(System):
    menus = (FireOrHold(),)

    @modifies(round_steps)
    def ask_first(self, steps, world, town, opening):
        return [Step("fire-or-hold", town), *steps]

    @step("stand", lambda world, step: bool(step.town))
    def stand(self, world, step):
        world.schedule(Step("losses", step.town, number=1, rule="6.5"))
