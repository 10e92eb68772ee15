"""The `tune` command."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..lab.batches import WorkersLost
from ..lab.learning import Learner
from ..lab.variations import parse_variation
from ..scenario import BadFile, load_scenario
from ..scenario.files.documents import refuse_network_path
from ..scenario.files.safe_write import write_whole
from ..scenario.levels import level_named, level_settings
from ..scenario.loading import files_of
from ..scenario.phrasing import counted
from . import options as o
from .batch_runner import Batch, allow_local_bots, open_workers
from .lab import settings_text, tally_of
from .output_checks import check_ending, check_writable
from .tables import win_rate
from .terminal import FAILED, INTERRUPTED, BadInput, complain, note, say


def _share(text: str) -> float:
    """Read a win rate that is written as `0.45`, `45%` or `45`."""
    try:
        number = float(text.strip().removesuffix("%"))
    except ValueError:
        number = -1
    share = number / 100 if "%" in text or number > 1 else number
    if not 0 <= share <= 1:
        raise BadInput(f"--target {text}: write a win rate, like 45% or 0.45")
    return share


def _check_out(out: Path, scenario: str, parent: str) -> None:
    """Check that a file written to `out` can extend the scenario by the name `parent`."""
    check_ending(out, "TOML")
    if out.resolve() in files_of(scenario):
        raise BadInput(f"{out}: is a part of the scenario that the new file will extend")
    try:
        refuse_network_path(parent)
        parent.encode()
    except (LookupError, UnicodeError):
        raise BadInput(f"{out}: could not name {scenario} from there; put it beside it") from None


def tune(
    varied: o.Varied,
    target: Annotated[str, typer.Option(metavar="RATE", help="The win rate wanted, like 45%.")],
    scenario: o.ScenarioName = o.DEFAULT_SCENARIO,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write.")] = Path("tuned.toml"),
    trials: Annotated[int, typer.Option(min=1, max=1000, help="Combinations to try.")] = 15,
    games: Annotated[int, typer.Option(min=1, max=10**9, help="Games for each combination.")] = 200,
    confirm: Annotated[int, typer.Option(min=1, max=10**9, help="Games on fresh seeds.")] = 1000,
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
    report: o.ReportPath = None,
    force: o.Force = False,
) -> None:
    """Search for values that give a target win rate.

    Confirms the best on fresh seeds, and writes it as a scenario.
    """
    from ..lab import tuning

    allow_local_bots()
    goal, fixed = _share(target), o.settings_of(settings, opponent)
    variations = [parse_variation(text) for text in varied]
    if len({each.key for each in variations}) < len(variations):
        raise BadInput("--vary names one key twice")
    check_writable(out, replace=force)
    base = load_scenario(scenario, fixed, difficulty, rules or ())
    _check_out(out, scenario, tuning.name_to_extend(scenario, out))
    # The file that is written extends the scenario, so it must restate the level and the rules.
    if difficulty:
        plain = load_scenario(scenario)
        rungs = level_settings(plain, level_named(plain, difficulty, scenario), scenario)
        fixed = {key: value for rung in (*rungs, fixed) for key, value in rung.items()}
    if rules:
        fixed["rules"] = list(base.rules)
    # The search picks whatever was lucky on its own seeds, so the figure comes from others.
    confirming = Batch([], range(seed + games, seed + games + confirm), report=report)
    faults: list[BadFile] = []
    learner = Learner(by_story=True)
    load = partial(tally_of, scenario, bot=bot, turn_limit=turn_limit)

    with open_workers(workers, cluster) as pool:

        def rate_of(point: dict[str, object]) -> float | None:
            try:
                tally = load(fixed | point)
            except BadFile as error:
                faults.append(error)
                return None
            batch = Batch([tally], range(seed, seed + games), learner=learner)
            batch.play(pool, "Searching")
            if batch.interrupted:
                raise WorkersLost(batch.mishap) if batch.mishap else KeyboardInterrupt
            if tally.problems:
                batch.conclude()
            return tally.win_rate

        tried = []
        try:
            for point, rate in tuning.search(variations, rate_of, goal, trials, seed):
                note(
                    f"{settings_text(point)}: "
                    + ("not playable" if rate is None else f"{rate:.1%}")
                )
                if rate is not None:
                    tried.append((point, rate))
        except (KeyboardInterrupt, WorkersLost) as error:
            lost = isinstance(error, WorkersLost)
            why = f"Stopped: {error}. The" if lost else "Interrupted: the"
            complain(f"{why} combinations tried are above. Nothing was confirmed or written.")
            raise typer.Exit(FAILED if lost else INTERRUPTED) from None
        if not tried:
            raise faults[0]
        best, _ = min(tried, key=lambda each: abs(each[1] - goal))
        tally = load(fixed | best, with_stats=bool(report))
        confirming.tallies = [tally]
        confirming.play(pool, "Confirming")

    low, high = tally.interval
    reached = bool(tally.finished) and not confirming.interrupted and low <= goal <= high
    unchanged = load_scenario(scenario, fixed | best) == load_scenario(scenario, fixed)
    if confirming.interrupted:
        heading = f"Not confirmed for {goal:.1%}"
        verdict = "is not confirmed: the games were cut short."
    elif reached:
        heading, verdict = f"Tuned for {goal:.1%}", "is inside that interval."
    else:
        heading = f"Missed the target of {goal:.1%}"
        verdict = "is outside that interval: try wider or finer values, or more games."
    found = [f"{bot} wins {win_rate(tally)} of {counted(tally.finished, 'game')} on fresh seeds."]
    if unchanged:
        found.append("The search changed nothing: the scenario already has these values.")
    notes = [f"{heading}: {found[0]}", *found[1:]]
    write_whole(out, tuning.scenario_text(scenario, fixed | best, out, notes))
    if as_json:
        trail = [{"settings": point, "win_rate": rate} for point, rate in tried]
        summary = {"target": goal, "reached": reached, "settings": best, "trials": trail}
        confirming.print_json({**summary, "changed": not unchanged, **tally.summary()})
    else:
        say("\n".join([f"Nearest: {settings_text(best)}", *found]))
        say(f"The target of {goal:.1%} {verdict}", "bold")
    note(f"Wrote {out}.")
    confirming.conclude()
    if not reached:
        raise typer.Exit(FAILED)
