"""Commands that play many games: simulate, compare and sweep."""

from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated

import typer

from .. import saves
from ..lab import batches
from ..lab.learning import Learner
from ..lab.runs import RunSpec, replay_seed
from ..lab.scenario_diff import differences
from ..lab.tallies import Difference, Tally
from ..lab.variations import MOST_VALUES, parse_variation
from ..scenario import load_scenario
from . import options as o
from . import tables
from .batch_runner import Batch, allow_local_bots, open_workers
from .output_checks import check_writable
from .terminal import BadInput, note, say


def settings_text(settings: dict[str, object]) -> str:
    return ", ".join(f"{key}={value}" for key, value in settings.items())


def tally_of(
    source: str,
    settings: dict[str, object],
    rules: list[str] | None = None,
    *,
    bot: str,
    turn_limit: int,
    difficulty: str | None = None,
    with_stats: bool = False,
) -> Tally:
    """Load a scenario, and return an empty tally whose label says how it was changed."""
    scenario = load_scenario(source, settings, difficulty, rules or ())
    name = f"{source} ({difficulty})" if difficulty else source
    changes = ", ".join(filter(None, (*(rules or ()), settings_text(settings))))
    spec = RunSpec.of(scenario, bot, turn_limit, with_stats=with_stats)
    return Tally(f"{name} with {changes}" if changes else name, spec)


def simulate(
    scenario: o.ScenarioName = o.DEFAULT_SCENARIO,
    games: o.Games = 1000,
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
    csv: o.CsvPath = None,
    report: o.ReportPath = None,
    save: Annotated[
        list[int] | None,
        typer.Option(metavar="SEED", help="Write this game as game-SEED.json. May be repeated."),
    ] = None,
    save_in: Annotated[Path, typer.Option(metavar="FOLDER", help="Where --save writes.")] = Path(),
) -> None:
    """Play many games with a bot.

    Gives the win rate, and how and when games end.
    """
    allow_local_bots()
    load = partial(tally_of, turn_limit=turn_limit, difficulty=difficulty, with_stats=bool(report))
    tally = load(scenario, o.settings_of(settings, opponent), rules, bot=bot)
    batch = Batch([tally], range(seed, seed + games), csv, report)
    wanted = {each: save_in / f"game-{each}.json" for each in save or ()}
    for each, path in wanted.items():
        if each not in batch.seeds:
            raise BadInput(f"--save {each}: this batch has seeds {seed} to {batch.seeds[-1]}")
        check_writable(path)
    with open_workers(workers, cluster) as pool:
        for each, path in wanted.items():
            recorded = replace(batch.learner.taught(pool, tally.spec), orders=True)
            [[result]] = batches.play(pool, [recorded], range(each, each + 1))
            saves.save(replay_seed(recorded, result), path)
            note(f"Wrote {path} ({result.outcome}). Watch it with: landonfire replay {path}")
        batch.play(pool)
    if as_json:
        batch.print_json(tally.summary())
    else:
        tables.print_endings(tally)
    batch.conclude()


def compare(
    a: Annotated[str, typer.Argument(metavar="[A]", help="A scenario.")] = o.DEFAULT_SCENARIO,
    b: Annotated[
        str | None, typer.Argument(metavar="[B]", help="Another; or else A again.")
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Override a value in B.")
    ] = None,
    settings_a: Annotated[
        list[str] | None,
        typer.Option("--set-a", metavar="KEY=VALUE", help="Override a value in A."),
    ] = None,
    rules: Annotated[
        list[str] | None,
        typer.Option("--rule", metavar="ID", help="Switch on an optional rule in B."),
    ] = None,
    bot: o.BotName = o.DEFAULT_BOT,
    bot_b: Annotated[str | None, typer.Option(metavar="BOT", help="Another bot for B.")] = None,
    difficulty: o.Level = None,
    games: o.Games = 800,
    seed: o.FirstSeed = 0,
    workers: o.WorkerCount = None,
    cluster: o.ClusterAddress = None,
    turn_limit: o.TurnLimit = o.DEFAULT_TURN_LIMIT,
    as_json: o.AsJson = False,
    csv: o.CsvPath = None,
    report: o.ReportPath = None,
) -> None:
    """Say whether two scenarios, settings or bots really differ.

    Both are played on the same seeds.
    """
    if not (b or settings or settings_a or rules or bot_b):
        raise BadInput(
            "nothing to compare: give two scenarios, or --set KEY=VALUE, --rule or --bot-b"
        )
    allow_local_bots()
    load = partial(tally_of, turn_limit=turn_limit, difficulty=difficulty, with_stats=bool(report))
    first = load(a, o.settings_of(settings_a), bot=bot)
    second = load(b or a, o.settings_of(settings), rules, bot=bot_b or bot)
    first.side, second.side = "A", "B"
    difference = Difference()
    batch = Batch([first, second], range(seed, seed + games), csv, report, difference)
    changes = differences(first.spec, second.spec)
    if not as_json:
        tables.print_differences(first, second, changes)
    with open_workers(workers, cluster) as pool:
        batch.play(pool)
    if as_json:
        runs = {"a": first.summary(), "b": second.summary()}
        listed = [change._asdict() for change in changes]
        batch.print_json({"differences": listed, **runs, **difference.summary()})
    else:
        tables.print_side_by_side(first, second)
        say(difference.verdict(), "bold")
    batch.conclude()


def sweep(
    varied: o.Varied,
    scenario: o.ScenarioName = o.DEFAULT_SCENARIO,
    games: o.Games = 400,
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
    csv: o.CsvPath = None,
    report: o.ReportPath = None,
) -> None:
    """Give the win rate for each value of one key, or two.

    All are played on the same seeds.
    """
    variations = [parse_variation(text) for text in varied]
    if len(variations) > 2 or len({each.key for each in variations}) < len(variations):
        raise BadInput("a sweep varies one key, or two different keys; `tune` searches more")
    if prod(len(each.values) for each in variations) > MOST_VALUES:
        raise BadInput(f"a sweep has at most {MOST_VALUES} runs")
    allow_local_bots()
    fixed, tallies = o.settings_of(settings, opponent), []
    load = partial(tally_of, turn_limit=turn_limit, difficulty=difficulty, with_stats=bool(report))
    for values in product(*(each.values for each in variations)):
        point = {each.key: value for each, value in zip(variations, values, strict=True)}
        tally = load(scenario, fixed | point, rules, bot=bot)
        tallies.append(replace(tally, label=settings_text(point), settings=point))
    batch = Batch(
        tallies,
        range(seed, seed + games),
        csv,
        report,
        variations=variations,
        learner=Learner(by_story=True),
    )
    with open_workers(workers, cluster) as pool:
        batch.play(pool)
    if as_json:
        batch.print_json({"runs": [{"settings": t.settings, **t.summary()} for t in tallies]})
    else:
        tables.print_sweep(tallies)
    batch.conclude()
