"""The print-and-play kit: a scenario as a PDF, to play with dice and no computer."""

from pathlib import Path

from ..scenario import Scenario

_MM = 72 / 25.4
PAPERS = {"a4": (210 * _MM, 297 * _MM), "letter": (612.0, 792.0)}  # in points


def write_kit(scenario: Scenario, out: Path, paper: str = "a4") -> int:
    """Write the PDF, and return its page count. Raises BadFile if it is too large to print."""
    if paper not in PAPERS:
        raise ValueError(f"unknown paper {paper!r}; choose from {', '.join(PAPERS)}")
    from ..scenario.files.safe_write import write_whole
    from .document import kit_pdf

    pdf, pages = kit_pdf(scenario, PAPERS[paper])
    write_whole(out, pdf)
    return pages
