"""The `review` command."""

import json
from dataclasses import asdict
from textwrap import TextWrapper
from typing import TYPE_CHECKING, Annotated

import typer

from ..lab.batches import WorkersLost
from ..players import find_bot
from ..scenario import load_scenario
from ..scenario.phrasing import counted, printable
from . import options as o
from .batch_runner import allow_local_bots, open_workers, progress_bar
from .terminal import FAILED, INTERRUPTED, complain, out, say

if TYPE_CHECKING:
    from ..lab.critic import Finding

_WIDEST = 100


def _print(number: int, finding: "Finding") -> None:
    wrapper = TextWrapper(min(out.width, _WIDEST), subsequent_indent="   ", break_on_hyphens=False)

    def wrapped(text: str, first: str = "   ") -> str:
        wrapper.initial_indent = first
        return wrapper.fill(printable(text))

    say()
    heading = wrapped(f"{finding.headline} ({finding.gravity})", f"{number}. ")
    say(heading, "bold red" if finding.gravity == "grave" else "bold")
    say(f"{wrapped(finding.evidence)}\n{wrapped(finding.advice)}")
    if finding.key:
        say(wrapped(f"At: {', '.join((finding.key, *finding.also))}"), "dim")


def review(
    scenario: o.ScenarioName = o.DEFAULT_SCENARIO,
    games: Annotated[
        int | None,
        typer.Option(
            min=1, max=10**6, help="For the bot; cheap strategies play more.  [default: 400]"
        ),
    ] = None,
    bot: o.BotName = o.DEFAULT_BOT,
    seed: o.FirstSeed = 0,
    settings: o.Settings = None,
    difficulty: o.Level = None,
    opponent: o.OpponentName = None,
    rules: o.Rules = None,
    workers: o.WorkerCount = None,
    cluster: o.ClusterAddress = None,
    turn_limit: o.TurnLimit = o.DEFAULT_TURN_LIMIT,
    as_json: o.AsJson = False,
) -> None:
    """Say what is wrong with a scenario's design, and where.

    It reads the file, has a bot play it, and tries cheap strategies.
    """
    from ..lab import critic

    allow_local_bots()
    games = games or critic.GAMES
    loaded = load_scenario(scenario, o.settings_of(settings, opponent), difficulty, rules or ())
    find_bot(bot, loaded)
    last, mishap = critic.Review((), 0.0, 0), ""
    try:
        with (
            open_workers(workers, cluster) as pool,
            progress_bar("Reviewing", counts=False) as bar,
        ):
            task = bar.add_task("", total=1)
            for last in critic.review(loaded, pool, games, seed, bot=bot, turn_limit=turn_limit):
                bar.update(task, completed=last.done)
    except WorkersLost as error:
        mishap = f"Stopped: {error}."
    except KeyboardInterrupt:
        pass
    interrupted = last.done < 1
    if as_json:
        findings = [{**asdict(each), "gravity": each.gravity} for each in last.findings]
        summary = {"findings": findings, "games": last.games, "bot": bot, "seed": seed}
        print(json.dumps({**summary, "interrupted": interrupted}))
    else:
        found = counted(len(last.findings), "finding") if last.findings else "nothing found"
        say(f"{loaded.title}: {found}, in {counted(last.games, 'game')} by bots.")
        for number, finding in enumerate(last.findings, 1):
            _print(number, finding)
        if games < critic.GAMES:
            say(f"\nSome flaws take --games {critic.GAMES} to show.")
    if interrupted:
        complain(f"{mishap or 'Interrupted.'} The games that were not played may show more.")
        raise typer.Exit(FAILED if mishap else INTERRUPTED)
    if any(each.kind in ("crashed", "turn-limit") for each in last.findings):
        raise typer.Exit(FAILED)
