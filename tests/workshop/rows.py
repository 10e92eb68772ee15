"""Every row of the forms, for tests that try them all."""

from landonfire.workshop.creating import files
from landonfire.workshop.document.draft import Draft
from landonfire.workshop.forms import pages


def child_of(name, more=""):
    return Draft(files.create("Mine", files.extension_text("Mine", name) + more))


def every_row(draft):
    """Each with the page that it is on."""
    rows = [((), row) for tab in pages.TABS for row in pages.tab_rows(draft, tab)]
    for _, row in rows:
        if row.kind == "link" and row.value is not None:
            below = pages.page_rows(draft, row.key)
            rows += [(row.key, each) for each in below if each.key[: len(row.key)] == row.key]
    return rows
