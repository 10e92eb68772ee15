"""The decks as a rule reads them.

To read the order of a face-down pile is to reveal it, and the order in hand can then no longer be
undone. These classes record that, so no rule or effect has to remember to.
"""

from .chance import Chance
from .entity import Entity


class Deck:
    """A face-down pile of cards."""

    def __init__(self, entity: Entity, chance: Chance) -> None:
        self._entity, self._chance = entity, chance

    @property
    def cards(self) -> tuple[str, ...]:
        """Reveal the pile, from the top."""
        self._chance.revealed = True
        cards: tuple[str, ...] = self._entity.cards
        return cards

    @property
    def size(self) -> int:
        return len(self._entity.cards)


class AssetDeck(Deck):
    @property
    def played(self) -> tuple[str, ...]:
        played: tuple[str, ...] = self._entity.played
        return played

    @property
    def discards(self) -> tuple[str, ...]:
        discards: tuple[str, ...] = self._entity.discards
        return discards


class EventDeck:
    """The face-down piles of rule 2.3, and the events that have been drawn from them."""

    def __init__(self, entity: Entity, chance: Chance) -> None:
        self._entity, self._chance = entity, chance

    @property
    def piles(self) -> tuple[tuple[str, ...], ...]:
        """Reveal the piles, from the top."""
        self._chance.revealed = True
        piles: tuple[tuple[str, ...], ...] = self._entity.piles
        return piles

    @property
    def drawn(self) -> tuple[str, ...]:
        drawn: tuple[str, ...] = self._entity.drawn
        return drawn

    @property
    def in_play(self) -> tuple[str, ...]:
        in_play: tuple[str, ...] = self._entity.in_play
        return in_play
