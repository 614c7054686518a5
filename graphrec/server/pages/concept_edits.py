"""An administrator changes the ontologies."""

import secrets
from functools import partial
from typing import Any, cast

from flask import Blueprint, Response, render_template, request, url_for
from pydantic import TypeAdapter

from graphrec.errors import InputError, NotFoundError
from graphrec.model import Concept, Kind, Ontology, OntologyReport, Removal
from graphrec.public.ontologies import OntologyEditor
from graphrec.server.auth import require_administrator
from graphrec.server.formatting import counted
from graphrec.server.pages.undo import offer_at, offered, undoable
from graphrec.server.parameters import flag, upload
from graphrec.server.responses import back, go_to
from graphrec.server.state import account, graph, user

pages = Blueprint("concept_edits", __name__, url_prefix="/concepts")
pages.before_request(require_administrator)

MAX_FILE_NAME = 60
LISTED = 1000
REPLACEMENT = "replacement"  # the name under which an administrator's one waiting file is kept


@pages.post("/add")
def add_concept() -> Response:
    added = _editor().add_concept(
        request.form["name"],
        aliases=[alias for alias in request.form.get("aliases", "").split(",") if alias.strip()],
        broader=_named("broader").uri if _given("broader") else None,
        kind=cast(Kind, request.form.get("kind", "topic")),
        description=request.form.get("description", "").strip(),
    )
    return go_to("concepts.show", f"Added {added.label}.", uri=added.uri)


@pages.post("/remove")
def remove_concept() -> Response:
    concept = _named("concept")
    _editor().remove_concept(concept.uri)
    return go_to("concepts.browse", f"Removed {concept.label}.")


@pages.post("/learned")
def review() -> Response:
    """Rejects a learned concept, variant or link, or with `restore` puts it back. Each undoes the other."""
    uri, link, restoring, learned = (
        request.values["uri"],
        request.values.get("link"),
        flag("restore"),
        _editor().learned,
    )
    (learned.restore if restoring else learned.reject)(uri, link)
    page = request.values.get("page")
    undo = url_for(".review", uri=uri, link=link, restore=None if restoring else 1, page=page)
    notice = "Restored." if restoring else "Rejected. It will not be learned again."
    return go_to("concepts.learned", notice, undo, page=page)


@pages.post("/aliases")
def add_alias() -> Response:
    concept, alias = _named("concept"), request.values["alias"].strip()
    _editor().add_alias(concept.uri, alias)
    return back(f"“{alias}” now names {concept.label}.")


@pages.post("/aliases/remove")
@undoable
def remove_alias() -> Response:
    concept, alias = _named("concept"), request.form["alias"]
    return back("Alias removed.", _offer(_editor().remove_alias(concept.uri, alias)))


@pages.post("/relations")
def add_relation() -> Response:
    source, target = _named("source"), _named("target")
    _editor().relate(source.uri, request.values["relation"], target.uri)
    return back(f"Linked {source.label} to {target.label}.")


@pages.post("/relations/remove")
@undoable
def remove_relation() -> Response:
    source, relation, target = _named("source").uri, request.form["relation"], _named("target").uri
    return back("Relation removed.", _offer(_editor().unrelate(source, relation, target)))


@pages.post("/undo")
def restore() -> Response:
    _editor().restore(TypeAdapter(Ontology).validate_python(offered()))
    return back("Undone.")


@pages.post("/ontologies")
def import_ontology() -> Response:
    """A replacement is only a dry run here, and waits for its answer to the list of what would go."""
    sent = upload("file", "an ontology in RDF, or a taxonomy in CSV or xlsx")
    file = "-".join((sent.filename or "").rpartition("/")[2].split())[-MAX_FILE_NAME:] or "ontology"
    body, name, replace = sent.read(), request.form.get("ontology", "").strip() or None, flag("replace")
    report = _editor().upload(file, body, name, replace=replace, dry_run=replace)
    if not replace:
        return back(_summary(report))
    token = secrets.token_urlsafe(6)
    waiting = {"token": token, "file": file, "body": body, "name": report.ontology, "removed": report.removed}
    user().transients.set(REPLACEMENT, waiting)
    return go_to(".review_replacement", token=token)


@pages.get("/ontologies/replace")
def review_replacement() -> str:
    return render_template("concepts/replacement.html", waiting=_waiting(), listed=LISTED)


@pages.post("/ontologies/replace")
def replace_ontology() -> Response:
    waiting = _waiting()
    replace = partial(_editor().upload, waiting["file"], waiting["body"], waiting["name"], replace=True)
    if not {*replace(dry_run=True).removed} <= {Removal(*one) for one in waiting["removed"]}:
        raise InputError(f"{waiting['name']} has changed since this list was made. Send the file again.")
    return go_to("concepts.ontology", _summary(replace()), name=waiting["name"])


@pages.post("/ontologies/remove")
def remove_ontology() -> Response:
    _editor().remove(name := request.form["ontology"])
    return go_to("concepts.browse", f"Removed the ontology {name}.")


def _offer(replaced: Ontology) -> str:
    return offer_at(".restore", TypeAdapter(Ontology).dump_python(replaced, mode="json"))


def _editor() -> OntologyEditor:
    return graph().ontologies.seen_by(account().name)


def _given(field: str) -> str:
    """The URI that was picked from a field's completions, or else what was typed."""
    return request.values.get(f"{field}_uri") or request.values.get(field, "").strip()


def _named(field: str) -> Concept:
    return _editor().describe(_given(field), account().name, limit=1).concept


def _waiting() -> dict[str, Any]:
    waiting: dict[str, Any] = user().transients.get(REPLACEMENT) or {}
    if waiting.get("token") != request.values["token"]:
        raise NotFoundError("That file is no longer kept. Send it again.")
    return waiting


def _summary(report: OntologyReport) -> str:
    said = f"Imported {counted(report.added, 'new concept')} into {report.ontology}; "
    said += f"{report.updated:,} changed, {report.unchanged:,} did not."
    if report.kept:
        said += f" Kept {report.kept:,} that the file lacks."
    if report.removed:
        kind, _, text = report.removed[0]
        said += f" Removed the {kind} {text}" + (f", and {more:,} more." if (more := len(report.removed) - 1) else ".")
    if report.skipped:
        place, reason = report.skipped[0]
        said += f" Left out {len(report.skipped):,}, the first at {place}: {reason}."
    return said
