"""Drive the workshop. Its games are played only when a test asks, and in the test's own process."""

from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

import pygame

from landonfire.lab.runs import play_seeds
from landonfire.window.screens.workshop.editor import Editor
from landonfire.workshop.creating import files
from landonfire.workshop.document.draft import Draft
from tests.window.driver import Driver


class Played(Future):
    """When it is first looked at, so that a job which is dropped has cost nothing more."""

    def __init__(self, *task):
        super().__init__()
        self._task = task

    def done(self):
        if not super().done():
            self.set_result(play_seeds(*self._task))
        return True


class Here:
    count, chunk, deaths, gone = 1, 1, (), False
    submit = Played

    def start(self, work):
        future = Future()
        future.set_result(work())
        return future


class AtOnce:
    """Stands in for the thread that writes a package or a kit."""

    def submit(self, write, path):
        with ThreadPoolExecutor(1) as writer:
            return writer.submit(write, path)


class Waiting:
    """Stands in for `JobRunner`."""

    trouble, job = "", None

    def begin(self, job):
        self.job, Waiting.latest = job(Here()), self

    def close(self):
        self.job = None

    pause = close


def do_the_job(window):
    """Do all of the job that was last begun, and show the result."""
    for _ in Waiting.latest.job:
        pass
    window.send()


def open_editor(window, text='format = 2\nextends = "1796"\ntitle = "Mine"\n'):
    window.stack.show(Editor(window.stack, Draft(files.create("Mine", text))))
    window.send()


class Designer(Driver):
    @property
    def editor(self):
        return next(screen for screen in self.stack.screens if isinstance(screen, Editor))

    @property
    def draft(self):
        return self.editor.editing.draft

    def reach(self, key):
        """Turn the wheel until a control is in sight, over the form and then over the cards."""
        for across in (60, 640):
            if self.spot(key) or self.screen != "Editor":
                return
            if across == 60 or self.editor.editing.tab == "Cards":
                self.send(
                    pygame.Event(pygame.MOUSEMOTION, pos=(across, 300)),
                    pygame.Event(pygame.MOUSEWHEEL, y=999),
                )
                for _ in range(60):
                    if not self.spot(key):
                        self.send(pygame.Event(pygame.MOUSEWHEEL, y=-2))

    def do(self, *keys):
        for key in keys:
            self.reach(key)
            self.click(key)

    def enter(self, text):
        self.type(text)
        self.press(pygame.K_RETURN)

    def fill(self, key, text):
        self.do(f"field:{key}")
        self.enter(text)

    def drag(self, start, end):
        half = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
        self.send(
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=1),
            *(pygame.Event(pygame.MOUSEMOTION, pos=at) for at in (half, end)),
        )
        self.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=1))

    def drop(self, path):
        self.send(pygame.Event(pygame.DROPFILE, file=str(path)))

    def wait(self, steps=None):
        """Let the background take so many steps, which are games in the live balance."""
        list(islice(self.editor.background.job, steps))
        self.send()
