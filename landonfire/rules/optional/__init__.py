"""The optional rules, one to a file. Comments and refusals cite docs/optional-rules.md.

The files beside this one are what all three groups share.
"""

from .battle.combat_sequence import CombatSequence
from .battle.elite_units import EliteUnits
from .battle.infrastructure_damage import InfrastructureDamage
from .battle.march_to_the_guns import MarchToTheGuns
from .battle.reserves import Reserves
from .battle.shore_batteries import ShoreBatteries
from .battle.stances import Stances
from .movement.ferries import Ferries
from .movement.road_network import RoadNetwork
from .movement.zones_of_control import ZonesOfControl
from .supply.booty import Booty
from .supply.city_supply import CitySupply
from .supply.front_line_replacements import FrontLineReplacements
from .supply.pillage_attacks import PillageAttacks
from .supply.production import Production
from .supply.sieges import Sieges
from .supply.sieges_by_road import SiegesByRoad

# Their order is that of their modifiers and their reports, so a released game depends on it.
OPTIONAL_SYSTEMS = (
    *(RoadNetwork(), Ferries(), ZonesOfControl(), Sieges(), SiegesByRoad(), PillageAttacks()),
    *(Booty(), Production(), CitySupply(), FrontLineReplacements(), Stances(), CombatSequence()),
    *(InfrastructureDamage(), EliteUnits(), ShoreBatteries(), MarchToTheGuns(), Reserves()),
)
