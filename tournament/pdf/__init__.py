"""Everything that Headtable prints. Needs no Flask or database, and is safe to call in threads."""

from tournament.errors import NotFoundError
from tournament.pdf.layout.document import Progress, write_pdf
from tournament.pdf.layout.page import Job
from tournament.pdf.layout.text import unprintable_names
from tournament.pdf.sheet import Sheet
from tournament.pdf.sheets import sheet_named
from tournament.reports.paper import Evening
from tournament.reports.paper.options import PrintOptions

__all__ = ["render", "unprintable_names"]


def render(
    sheet: Sheet | str,
    evening: Evening,
    options: PrintOptions | None = None,
    progress: Progress | None = None,
) -> bytes:
    """A sheet, or the one of that name, as a PDF. `progress` hears the pages done and the total."""
    sheet = sheet_named(sheet) if isinstance(sheet, str) else sheet
    options = options or PrintOptions()
    job = Job(evening.without_scores() if options.blank else evening, options)
    if options.round is not None and not job.rounds:
        raise NotFoundError("unknown_round", f"There is no round {options.round} to print.")
    pages = sheet.pages(job)
    if not pages:
        raise NotFoundError("nothing_to_print", f"There is nothing to print. {sheet.why_empty}")
    return write_pdf(f"{evening.title}: {sheet.title}", pages, progress)
