"""The optional rules, one to a file. Comments and refusals cite docs/optional-rules.md.

`ground`, `option`, `production`, `stances` and `sequence_odds` are what several of them share.
"""

from ..points import Points
from .booty import Booty
from .city_supply import CitySupply
from .combat_sequence import CombatSequence
from .elite_units import EliteUnits
from .ferries import Ferries
from .front_line_replacements import FrontLineReplacements
from .infrastructure_damage import InfrastructureDamage
from .march_to_the_guns import MarchToTheGuns
from .pillage_attacks import PillageAttacks
from .reserves import Reserves
from .road_network import RoadNetwork
from .shore_batteries import ShoreBatteries
from .sieges import Sieges
from .sieges_by_road import SiegesByRoad
from .zones_of_control import ZonesOfControl

RULES: dict[str, type[Points]] = {
    "road-network": RoadNetwork,
    "ferries": Ferries,
    "zones-of-control": ZonesOfControl,
    "sieges": Sieges,
    "sieges-by-road": SiegesByRoad,
    "pillage-attacks": PillageAttacks,
    "booty": Booty,
    "city-supply": CitySupply,
    "front-line-replacements": FrontLineReplacements,
    "combat-sequence": CombatSequence,
    "infrastructure-damage": InfrastructureDamage,
    "elite-units": EliteUnits,
    "shore-batteries": ShoreBatteries,
    "march-to-the-guns": MarchToTheGuns,
    "reserves": Reserves,
}
