"""Replace what the player cannot know with a fresh guess."""

from ...world.chance import stable_hash
from ...world.components import Pile, Piles
from ...world.pieces import ASSETS, EVENTS, UNSAILED
from ...world.world import World


def fork_of(world: World, seed: int) -> World:
    """Return a copy that owes nothing to the original's seed, decks or unsailed expeditions."""
    fork = world.copy()
    # Hashed, so that forking with the game's own seed foresees nothing.
    fork.luck.seed = stable_hash(f"fork/{seed}")
    fork.luck.drawn.clear()
    shuffled = fork.chance.shuffled  # Each deck has its stream, so that none disturbs another.
    fork.put(ASSETS, Pile(tuple(shuffled("fork/assets", sorted(fork.assets.cards)))))
    if world.scenario.setup.shuffle_expeditions:
        fork.put(UNSAILED, Pile(tuple(shuffled("fork/expeditions", sorted(fork.unsailed)))))

    # Each pile keeps its size and its one sailing card (2.3): both can be counted.
    scenario = world.scenario
    sailing, left = scenario.event_deck.sailing or "", fork.events.piles
    kept = [[sailing] if sailing in pile else [] for pile in left]
    unseen = sorted(card for pile in left for card in pile)
    for _ in filter(None, kept):
        unseen.remove(sailing)
    unseen = shuffled("fork", unseen)
    piles = tuple(
        tuple(shuffled("fork", own + [unseen.pop() for _ in range(len(pile) - len(own))]))
        for pile, own in zip(left, kept, strict=True)
    )
    fork.put(EVENTS, Piles(piles))
    return fork
