"""Synthesize assets/sounds: `python tools/make_sounds.py`. Nothing in them is sampled."""

import re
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

# Traditional airs, in G. A capital is the lower octave, and a number counts quavers.
BRITISH_GRENADIERS = "D2 G2 D2 G2 A2 B4 A2 B c d2 G2 B A G F G6"
THE_GIRL_I_LEFT_BEHIND_ME = (
    "g f e2 d c B2 A2 B2 G2 E3 F G2 G2 G A B c d4 B2 "
    "g f e2 d c B2 A2 B2 G2 E2 G2 F2 A2 D2 E F G4 G2"
)
_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 6, "g": 7, "a": 9, "b": 11}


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


def scaled(gain: float, voice: Voice) -> Voice:
    return [gain * sample for sample in voice]


def fife(pitch: float, seconds: float) -> Voice:
    def blown(t: float) -> float:
        phase = 2 * pi * pitch * t + 0.3 * sin(2 * pi * 5.5 * t)
        breath = _random.uniform(-1, 1) * (0.025 + 0.2 * exp(-60 * t))
        swell = min(1, t / 0.018, (seconds - t) / 0.035)
        return swell * (sin(phase) + 0.16 * sin(2 * phase) + 0.08 * sin(3 * phase) + breath)

    return [blown(sample / RATE) for sample in range(int(seconds * RATE))]


def snare(gain: float = 1) -> Voice:
    return scaled(gain, mixed((0, noise(0.16, 0.55)), (0, scaled(0.6, drum(190, 0.12)))))


def roll(seconds: float) -> Voice:
    strokes = int(seconds * 22)
    return mixed(*((n / 22, snare(0.25 + 0.5 * n / strokes)) for n in range(strokes)))


def air(notes: str, quaver: float) -> Voice:
    """On the fife, over a side drum. It starts on the last beat of a bar."""
    voices, count = [], 0
    for letter, length in re.findall(r"([A-Ga-g])(\d?)", notes):
        pitch = 523.25 * 2 ** (_SEMITONES[letter.lower()] / 12 + letter.islower())
        voices.append((count * quaver, scaled(0.55, fife(pitch, int(length or 1) * quaver * 0.94))))
        count += int(length or 1)
    for beat in range(count - 1):
        if gain := (0.4, 0.3, 0.9, 0, 0.45, 0.3, 0.65, 0)[beat % 8]:
            voices.append((beat * quaver, snare(gain)))
        if beat % 4 == 2:
            voices.append((beat * quaver, scaled(0.7, drum(80))))
    return mixed(*voices)


def volley(muskets: int, spread: float) -> Voice:
    shots = [
        (spread * _random.random() ** 2, scaled(_random.uniform(0.4, 1), noise(0.22, 0.3, 0.0005)))
        for _ in range(muskets)
    ]
    return mixed(*shots, (0, scaled(muskets**0.5 / 2, noise(0.6 + 2 * spread, 0.02))))


def surf(seconds: float) -> Voice:
    return mixed(
        (0, noise(seconds, 0.05, attack=seconds / 2)),
        (0.5, scaled(0.4, noise(seconds, 0.4, attack=seconds))),
    )


def call(notes: str, quaver: float, key: float, partials: dict[float, float]) -> Voice:
    """On a horn, whose notes are its harmonics. After a dash comes a note's length in quavers."""
    voices, count = [], 0
    for harmonic, length in re.findall(r"(\d)(?:-(\d))?", notes):
        seconds = int(length or 1) * quaver * 1.6
        voices.append((count * quaver, tone(seconds, key * int(harmonic), partials, 0.03)))
        count += int(length or 1)
    return mixed(*voices)


def clash(blows: int) -> Voice:
    ring = {1: 1, 1.47: 0.7, 2.09: 0.5, 2.56: 0.4}
    blades = (tone(0.3, _random.uniform(1300, 2100), ring, 0.0005) for _ in range(blows))
    return mixed(*((0.13 * n + 0.06 * _random.random(), each) for n, each in enumerate(blades)))


def arrows(count: int) -> Voice:
    loosed = [(0.15 * _random.random(), tone(0.1, 170, {1: 1, 2: 0.5})) for _ in range(count // 3)]
    struck = [(0.7 + 0.35 * _random.random(), noise(0.05, 0.15, 0.0005)) for _ in range(count)]
    return mixed(*loosed, (0.08, scaled(2.5, noise(1.1, 0.6, attack=0.4))), *struck)


def rifles(times: list[float]) -> Voice:
    cracks = ((at, scaled(_random.uniform(0.7, 1), noise(0.07, 0.7, 0.0003))) for at in times)
    return mixed(*cracks, (0, scaled(0.5, noise(times[-1] + 0.5, 0.03))))


def period_sounds() -> dict[str, tuple[float, Voice]]:
    """Those in which the other periods differ from that of the musket."""
    horn: dict[float, float] = {1: 1, 2: 0.5, 3: 0.25, 4: 0.1}
    bugle: dict[float, float] = {1: 1, 2: 0.8, 3: 0.6, 4: 0.4, 5: 0.25}
    whine = shaped(0.5, 0.3, lambda t: sin(2 * pi * (1500 - 700 * t) * t))
    return {
        "sword/muskets": (0.35, clash(4)),
        "sword/volley": (0.55, arrows(16)),
        "sword/cannon": (0.7, mixed((0, noise(0.4, 0.2, attack=0.2)), (0.45, drum(60, 0.6)))),
        "sword/to-arms": (0.45, mixed((0, drum(70, 0.5)), (0.1, call("2-2 3-6", 0.14, 98, horn)))),
        "sword/quickstep": (0.35, call("2-2 3-4 2 3 4-4 3-2 2-2 3-6", 0.16, 98, horn)),
        "sword/flourish": (0.4, call("3 3 4-2 3 4 5-2 6-6", 0.12, 98, horn)),
        "rifle/muskets": (0.4, rifles([0, 0.11, 0.3, 0.37])),
        "rifle/volley": (0.65, rifles([0.085 * n for n in range(12)])),
        "rifle/cannon": (0.8, mixed((0, whine), (0.45, scaled(3, noise(0.9, 0.03))))),
        "rifle/to-arms": (0.4, call("4 4 5 6-4", 0.1, 117, bugle)),
        "rifle/quickstep": (0.3, call("3-2 4 4 4-2 5 4 3-2 4 5 6-2 5 3 4-6", 0.13, 117, bugle)),
        "rifle/flourish": (0.4, call("3 4 5 6-3 5 6-6", 0.11, 117, bugle)),
    }


def sounds() -> dict[str, tuple[float, Voice]]:
    """Each with its loudness."""
    clacks = [(at, tone(0.035, _random.uniform(1100, 1900), {1: 1, 1.7: 0.6})) for at in
              (0, 0.05, 0.13, 0.17, 0.26, 0.33)]  # fmt: skip
    peal = (784, 659, 587, 494, 392) * 2
    sparks = [(_random.uniform(0, 0.6), noise(0.012, 0.8)) for _ in range(14)]
    return {
        "march": (0.3, mixed((0, noise(0.07, 0.06)), (0.09, noise(0.06, 0.05)))),
        "dice": (0.45, mixed(*clacks)),
        "card": (0.25, noise(0.18, 0.5, attack=0.06)),
        "rising": (0.55, mixed((0, drum(95)), (0.16, drum(95)))),
        "fire": (0.5, mixed((0, noise(0.9, 0.03, attack=0.2)), *sparks)),
        "cannon": (0.8, mixed((0, noise(0.9, 0.015)), (0, drum(55, 0.7)))),
        "alarm": (0.5, mixed((0, bell(523)), (0.45, bell(523)))),
        "muskets": (0.4, volley(5, 0.25)),
        "volley": (0.7, volley(24, 0.4)),
        "to-arms": (0.45, mixed((0, roll(0.8)), (0.86, snare()), (0.86, drum(80)))),
        "dead-march": (0.45, mixed(*((at, drum(70, 0.5)) for at in (0, 0.55, 0.8, 1.1)))),
        "sea": (0.35, surf(2.2)),
        "landing": (0.5, mixed((0, scaled(9, surf(2))), (0.3, bell(523)), (0.75, bell(523)))),
        "quickstep": (0.35, air(THE_GIRL_I_LEFT_BEHIND_ME, 0.135)),
        "flourish": (0.4, air(BRITISH_GRENADIERS, 0.1)),
        "victory": (0.5, mixed(*((0.24 * n, bell(pitch)) for n, pitch in enumerate(peal)))),
        "defeat": (0.6, mixed((0, bell(196)), (1.0, bell(185)))),
    }


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, (loudness, voice) in (sounds() | period_sounds()).items():
        gain = loudness * 32767 / max(map(abs, voice))
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(array("h", (round(sample * gain) for sample in voice)).tobytes())


if __name__ == "__main__":
    main()
