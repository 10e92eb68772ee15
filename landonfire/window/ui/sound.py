"""A few quiet sounds, one for each kind of thing that happens."""

from pathlib import Path

import pygame

from ...scenario.resources import shipped_folder
from ...world import reports as r
from ...world.progress import Outcome

_VOLUMES = {"off": 0.0, "quiet": 0.3, "louder": 0.75}
_SOUNDS: dict[type[r.Report], str] = {
    r.Moved: "march",
    r.FrenchMarched: "march",
    r.Mustered: "dice",
    r.Attacked: "muskets",
    r.RoundFought: "volley",
    r.BattleBegan: "to-arms",
    r.FrenchDestroyed: "flourish",
    r.GeneralLost: "dead-march",
    r.EventCalled: "card",
    r.CardsDrawn: "card",
    r.CardPlayed: "card",
    r.EventDrawn: "card",
    r.BandPlaced: "rising",
    r.BandMarched: "rising",
    r.Pillaged: "fire",
    r.Sailed: "sea",
    r.Landed: "landing",
}
_OF_PIECES = {"rises": "alarm", "hatched": "rising", "marches": "march", "captured": "dead-march"}
OPENING = "quickstep"


def sound_of(report: r.Report) -> str | None:
    match report:
        case r.GameEnded():
            return "victory" if report.outcome == Outcome.VICTORY else "defeat"
        case r.Volley():
            return "volley" if report.arm in ("infantry", "cavalry") else "cannon"
        case r.PieceSet() | r.PieceRemoved():
            return _OF_PIECES.get(report.cause)
    return _SOUNDS.get(type(report))


def sound_file(name: str, period: str | None) -> Path:
    """Return a sound's file. A period's own folder holds only those that differ."""
    folder = shipped_folder("assets/sounds")
    own = folder / (period or "") / f"{name}.wav"
    return own if own.exists() else folder / f"{name}.wav"


class Speaker:
    """It opens the device at the first sound, and stays silent for good if there is none."""

    def __init__(self) -> None:
        self._loaded: dict[Path, pygame.Sound] = {}
        self._absent = False

    def play(self, name: str | None, volume: str, period: str | None = None) -> None:
        if not (name and _VOLUMES[volume]) or self._absent:
            return
        path = sound_file(name, period)
        try:
            if path not in self._loaded:
                pygame.mixer.init(buffer=1024)
                self._loaded[path] = pygame.Sound(path)
            self._loaded[path].set_volume(_VOLUMES[volume])
            self._loaded[path].stop()  # or a run of one thing would pile up into a din
            self._loaded[path].play()
        except (pygame.error, NotImplementedError):
            self._absent = True
