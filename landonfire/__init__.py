"""Land on Fire: a solitaire wargame of Ireland in 1796-98. See docs/api.md."""

from .game import Game
from .rules.core.orders import IllegalOrder, MalformedOrder, Order
from .rules.forecast.turn import Happening
from .rules.turn.refusals import Refusal
from .rules.turn.scheduler import EndlessChain
from .rules.view.view import View
from .scenario import BadFile, Scenario, load_scenario
from .world import reports
from .world.progress import Outcome

__version__ = "3.0.0"
__all__ = [
    "BadFile",
    "EndlessChain",
    "Game",
    "Happening",
    "IllegalOrder",
    "MalformedOrder",
    "Order",
    "Outcome",
    "Refusal",
    "Scenario",
    "View",
    "load_scenario",
    "reports",
]
