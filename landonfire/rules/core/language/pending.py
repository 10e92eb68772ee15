"""What an effect has stored for the next muster, French march or landing (11.9)."""

from typing import NamedTuple

from ....scenario.faults import unknown
from ....scenario.phrasing import counted
from ....scenario.schema import Scenario
from ....scenario.value_types import MOST_DICE, Signed
from ....world.kinds import Piece, PieceKind
from ....world.world import World
from ..game_state import GameState
from ..pieces import place_piece, remove_piece

AP, LINKS, REGIMENTS = "ap", "links", "regiments"


class Amount(NamedTuple):
    amount: Signed


def pending_words(scenario: Scenario, what: str, amount: int) -> str:
    size, way = abs(amount), "more" if amount > 0 else "fewer"
    if what == AP:
        return f"Each general musters {size} AP {way} next turn."
    if what == LINKS:
        return f"The {scenario.sides.french} next march {counted(size, 'link')} {way}."
    return f"The next expedition to land has {counted(size, 'regiment')} {way}."


class PendingKind(PieceKind):
    name, components = "pending", (Amount,)

    def words(self, scenario: Scenario, piece: Piece) -> str:
        return pending_words(scenario, piece.id, piece.amount)

    def news(self, scenario: Scenario, piece: Piece, cause: str) -> str:
        return "" if cause == "spent" else self.words(scenario, piece)

    def fault(self, scenario: Scenario, piece: Piece) -> str:
        known = (AP, LINKS, REGIMENTS)
        return "" if piece.id in known else unknown("id", piece.id, known)


def pending(state: GameState, what: str) -> int:
    piece = state.pieces_of("pending").get(what)
    return piece.amount if piece else 0


def add_pending(world: World, what: str, amount: int, rule: str, cause: str) -> None:
    total = max(-MOST_DICE, min(MOST_DICE, take_pending(world, what) + amount))
    if total:
        place_piece(world, "pending", what, Amount(total), rule=rule, cause=cause)


def take_pending(world: World, what: str) -> int:
    if amount := pending(world, what):
        remove_piece(world, world.pieces_of("pending")[what], rule="11.9", cause="spent")
    return amount
