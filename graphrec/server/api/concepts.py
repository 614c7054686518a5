"""What the items about a concept show."""

from datetime import date

from graphrec.model import ListedItem
from graphrec.public.concepts import Analysis
from graphrec.server.api.operations import Operations
from graphrec.server.api.schemas import Absent, Page, Pagination, Subject
from graphrec.server.state import user

api = Operations("concepts")


@api.operation("GET", "/concept/analysis")
def analyse_concept(concept: Subject, since: date | Absent = None, until: date | Absent = None) -> Analysis:
    """A concept's coverage, who and what occurs with it in a period, and what is rising at the period's end."""
    return user().concepts.analyse(concept, since, until)


@api.operation("GET", "/concept/items")
def list_concept_items(
    asked: Pagination,
    concept: Subject,
    together: Subject | Absent = None,
    since: date | Absent = None,
    until: date | Absent = None,
) -> Page[ListedItem]:
    """The items behind a figure of the analysis, newest first. `together` is a concept that occurs with this one."""
    return asked.of(user().concepts.items(concept, together, since, until))
