"""Write a batch as one HTML page that needs no other file."""

from base64 import b64encode
from collections.abc import Sequence

import jinja2

from ...scenario.resources import shipped_folder
from ..comparison import compare_figures
from ..critic import findings_of
from ..scenario_diff import differences
from ..tallies import Difference, Tally
from ..variations import Variation
from . import charts, maps, tables


def _font(name: str) -> str:
    return b64encode((shipped_folder("assets") / "fonts" / f"{name}.woff").read_bytes()).decode()


def page(
    tallies: Sequence[Tally],
    seeds: range,
    *,
    difference: Difference | None = None,
    variations: Sequence[Variation] = (),
    interrupted: bool = False,
) -> str:
    """Return the page. With a `difference`, it sets two tallies side by side."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(shipped_folder("data") / "report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["percent"] = tables.percent
    templates.globals.update(
        charts=charts,
        maps=maps,
        tables=tables,
        font=_font,
        findings_of=findings_of,
        differences=differences,
        compare_figures=compare_figures,
    )
    played = tallies[0].finished + tallies[0].unfinished
    # A long sweep's page would be too heavy with every run in full.
    shown = tallies if len(tallies) <= 8 else (tallies[0], tallies[-1])
    in_full = [tally for tally in shown if tally.finished]
    return templates.get_template("page.html").render(
        title=" against ".join(dict.fromkeys(t.spec.scenario.title for t in tallies[:2])),
        tallies=tallies,
        in_full=in_full,
        paired=bool(difference) and len(in_full) == 2,
        grounds=list(dict.fromkeys(map(maps.map_under_heat, in_full))),
        seeds=seeds[:played],
        interrupted=interrupted,
        difference=difference,
        variations=variations,
        outcomes=tables.outcomes(tallies),
    )
