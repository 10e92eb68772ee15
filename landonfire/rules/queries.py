"""What the window and the bots may ask of the rules, besides `Game`. Nothing here writes."""

from .armies.aids import AgainstFrench, AgainstRebels, against_rebels, waiting_effects
from .armies.french import barring_landings, next_steps
from .armies.marching import sea_is_closed
from .armies.muster import throws_left
from .armies.regiments import recruit_cost
from .cards.effects.armies import DrawCards, GainAp
from .cards.effects.story import Shift
from .cards.performing import script_words
from .core.chits import chit
from .core.language.conditions import conditions_words, hold, tally
from .core.language.effects import Appraiser, Holder, every_effect
from .core.language.pending import AP, LINKS, REGIMENTS, pending
from .core.menus import Dialog, Option
from .core.odds import BattleOdds
from .core.once import once_a_scenario
from .core.orders import Order
from .forecast.consequences import Consequences
from .forecast.odds import AttackOdds, Foe, attack_odds, attack_survivors, battle_odds
from .forecast.outlook import (
    Outlook,
    announced_bands,
    french_roads,
    links_to_go,
    regiments_after,
    rising_chances,
    turns_from_capital,
)
from .forecast.preview import Preview
from .forecast.routes import Route, Routes, blocking_towns, explore
from .optional.arms import ARTILLERY, CAVALRY, FRESH, LINE, RESERVE, arm_of
from .optional.battle.combat_sequence import BOMB_VESSEL, SHIPS, establishment, french_dice
from .optional.battle.infrastructure_damage import armed_faction
from .optional.ground import BRITISH, FRENCH, Ground, cities_supplied, supply_lines
from .optional.movement.road_network import Network, RoadNetwork
from .optional.supply.booty import Booty
from .optional.supply.production import NO_OUTPUT, Production
from .positions.position import Position
from .rebels.bands import disciplines, leader_towns, stiffening
from .rebels.leaders import will_march
from .rebels.pillage import pacify_cost
from .rebels.plots import is_foiled, plotters
from .rebels.risings import rising_factions
from .ruleset import hooks_of, parse_order
from .story.objectives import verdict
from .story.triggers import traits_in_force
from .story.wording import (
    event_words,
    goal_words,
    leader_words,
    marks,
    means_words,
    objective_words,
    trait_words,
    trigger_words,
    verdict_words,
)
from .turn.scheduler import EndlessChain
from .view.apply_report import apply_report
from .view.view import Army, Invader, View

__all__ = [
    "AP",
    "ARTILLERY",
    "BOMB_VESSEL",
    "BRITISH",
    "CAVALRY",
    "FRENCH",
    "FRESH",
    "LINE",
    "LINKS",
    "NO_OUTPUT",
    "REGIMENTS",
    "RESERVE",
    "SHIPS",
    "AgainstFrench",
    "AgainstRebels",
    "Appraiser",
    "Army",
    "AttackOdds",
    "BattleOdds",
    "Booty",
    "Consequences",
    "Dialog",
    "DrawCards",
    "EndlessChain",
    "Foe",
    "GainAp",
    "Ground",
    "Holder",
    "Invader",
    "Network",
    "Option",
    "Order",
    "Outlook",
    "Position",
    "Preview",
    "Production",
    "RoadNetwork",
    "Route",
    "Routes",
    "Shift",
    "View",
    "against_rebels",
    "announced_bands",
    "apply_report",
    "arm_of",
    "armed_faction",
    "attack_odds",
    "attack_survivors",
    "barring_landings",
    "battle_odds",
    "blocking_towns",
    "chit",
    "cities_supplied",
    "conditions_words",
    "disciplines",
    "establishment",
    "event_words",
    "every_effect",
    "explore",
    "french_dice",
    "french_roads",
    "goal_words",
    "hold",
    "hooks_of",
    "is_foiled",
    "leader_towns",
    "leader_words",
    "links_to_go",
    "marks",
    "means_words",
    "next_steps",
    "objective_words",
    "once_a_scenario",
    "pacify_cost",
    "parse_order",
    "pending",
    "plotters",
    "recruit_cost",
    "regiments_after",
    "rising_chances",
    "rising_factions",
    "script_words",
    "sea_is_closed",
    "stiffening",
    "supply_lines",
    "tally",
    "throws_left",
    "trait_words",
    "traits_in_force",
    "trigger_words",
    "turns_from_capital",
    "verdict",
    "verdict_words",
    "waiting_effects",
    "will_march",
]
