"""A screen under Xvfb, with a keyboard and a mouse that xdotool works."""

import os
import struct
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

WIDTH, HEIGHT = 1600, 900
_STILL = 0.15  # seconds without a change, after which a key has been answered


def wait(holds: Callable[[], object], seconds: float) -> bool:
    end = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > end:
            return False
        time.sleep(0.03)
    return True


class Screen:
    def __init__(self, display: str, memory: Path, patience: float) -> None:
        self.display, self._memory, self.patience = display, memory, patience

    def pixels(self, left: int = 0) -> bytes:
        """From that column on: blue, green, red and a spare byte."""
        whole = self._memory.read_bytes()[-4 * WIDTH * HEIGHT :]
        rows = range(0, len(whole), 4 * WIDTH)
        return b"".join(whole[row + 4 * left : row + 4 * WIDTH] for row in rows)

    def save(self, path: Path) -> None:
        """As a BMP."""
        data = self.pixels()
        header = struct.pack(
            "<2sI4xIIiiHH24x", b"BM", 54 + len(data), 54, 40, WIDTH, -HEIGHT, 1, 32
        )
        path.write_bytes(header + data)

    def xdotool(self, *words: str) -> None:
        subprocess.run(["xdotool", *words], env={**os.environ, "DISPLAY": self.display}, check=True)

    def do(self, *words: str) -> None:
        """Then wait for the picture to change, and to come to rest."""
        seen = self.pixels()
        self.xdotool(*words)
        wait(lambda: self.pixels() != seen, self.patience)

        def rests() -> bool:
            seen = self.pixels()
            time.sleep(_STILL * self.patience)
            return self.pixels() == seen

        wait(rests, self.patience)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.do("key", "--delay=0", key)  # or a busy machine may find it held, and repeat it

    def type(self, text: str) -> None:
        self.do("type", "--delay=0", text)


@contextmanager
def virtual_screen(patience: float) -> Iterator[Screen]:
    """`patience` is the most seconds that the answer to a key may take."""
    with TemporaryDirectory() as folder:
        screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder]
        command = ["Xvfb", "-displayfd", "1", "-noreset", *screen]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
            assert xvfb.stdout
            try:
                display = f":{int(xvfb.stdout.readline())}"
                yield Screen(display, Path(folder, "Xvfb_screen0"), patience)
            finally:
                xvfb.terminate()
