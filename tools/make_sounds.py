"""Synthesize assets/sounds: `python tools/make_sounds.py`. Nothing in them is sampled."""

import wave
from array import array
from collections.abc import Callable
from math import exp, pi, sin
from pathlib import Path
from random import Random

RATE = 22050
FOLDER = Path(__file__).resolve().parent.parent / "assets" / "sounds"
Voice = list[float]
_random = Random(1798)


def shaped(seconds: float, attack: float, wave_at: Callable[[float], float]) -> Voice:
    times = (sample / RATE for sample in range(int(seconds * RATE)))
    return [
        wave_at(t) * min(1, t / attack) * exp(-5 * t / seconds) * (1 - t / seconds) for t in times
    ]


def noise(seconds: float, brightness: float, attack: float = 0.002) -> Voice:
    level = 0.0

    def filtered(_: float) -> float:
        nonlocal level
        level += brightness * (_random.uniform(-1, 1) - level)
        return float(level / brightness**0.5)

    return shaped(seconds, attack, filtered)


def tone(
    seconds: float, pitch: float, partials: dict[float, float], attack: float = 0.003
) -> Voice:
    return shaped(
        seconds, attack, lambda t: sum(a * sin(2 * pi * pitch * n * t) for n, a in partials.items())
    )


def mixed(*voices: tuple[float, Voice]) -> Voice:
    """Each voice comes with the second at which it starts."""
    whole = [0.0] * max(int(start * RATE) + len(voice) for start, voice in voices)
    for start, voice in voices:
        for place, sample in enumerate(voice, int(start * RATE)):
            whole[place] += sample
    return whole


def drum(pitch: float, seconds: float = 0.3) -> Voice:
    return mixed((0, tone(seconds, pitch, {1: 1, 1.6: 0.4, 2.3: 0.2})), (0, noise(0.08, 0.1)))


def bell(pitch: float) -> Voice:
    return tone(1.8, pitch, {0.5: 0.5, 1: 1, 1.19: 0.5, 1.5: 0.3, 2: 0.4, 2.7: 0.15})


def horn(pitch: float, seconds: float) -> Voice:
    return tone(seconds, pitch, {1: 1, 2: 0.5, 3: 0.3, 4: 0.12}, attack=0.05)


def sounds() -> dict[str, tuple[float, Voice]]:
    """Each with its loudness."""
    clacks = [(at, tone(0.035, _random.uniform(1100, 1900), {1: 1, 1.7: 0.6})) for at in
              (0, 0.05, 0.13, 0.17, 0.26, 0.33)]  # fmt: skip
    sparks = [(_random.uniform(0, 0.6), noise(0.012, 0.8)) for _ in range(14)]
    return {
        "march": (0.3, mixed((0, noise(0.07, 0.06)), (0.09, noise(0.06, 0.05)))),
        "dice": (0.45, mixed(*clacks)),
        "card": (0.25, noise(0.18, 0.5, attack=0.06)),
        "rising": (0.55, mixed((0, drum(95)), (0.16, drum(95)))),
        "fire": (0.5, mixed((0, noise(0.9, 0.03, attack=0.2)), *sparks)),
        "cannon": (0.8, mixed((0, noise(0.9, 0.015)), (0, drum(55, 0.7)))),
        "alarm": (0.5, mixed((0, bell(523)), (0.45, bell(523)))),
        "victory": (0.6, mixed((0, horn(262, 0.5)), (0.2, horn(330, 0.5)), (0.4, horn(392, 1.8)))),
        "defeat": (0.6, mixed((0, bell(196)), (1.0, bell(185)))),
    }


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, (loudness, voice) in sounds().items():
        gain = loudness * 32767 / max(map(abs, voice))
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(array("h", (round(sample * gain) for sample in voice)).tobytes())


if __name__ == "__main__":
    main()
