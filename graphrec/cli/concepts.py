"""Commands about concepts and ontologies."""

from typing import Any, get_args

from graphrec.cli import console
from graphrec.cli.console import table, tell
from graphrec.cli.context import Context
from graphrec.cli.parsing import COMMANDS, ITEM, UNDO, VIEWER, argument, words
from graphrec.model import Kind, RelationType

CONCEPT = argument("concept", "a concept's name or URI")
ALIAS = argument("alias", "the further name")
RELATION = (
    argument("source", "the narrower concept"),
    argument("relation", ", ".join(get_args(RelationType)).lower()),
    argument("target", "the broader concept"),
)


@COMMANDS.command(words("text", "the text, or - to read it from standard input"))
def annotate(ctx: Context, text: str) -> None:
    """Show the concepts that a text names. Stores nothing."""
    text = console.read() if text == "-" else text
    mentions = ctx.graph.annotate(text)
    rows = (
        (text[found.start : found.end], found.concept.label, f"{found.confidence:.2f}", found.concept.uri)
        for found in mentions
    )
    ctx.show(mentions, table(["Words", "Concept", "Confidence", "URI"], rows), "The text names no concept.")


@COMMANDS.command(
    words("name", "the name, or its beginning"),
    VIEWER,
    argument("--limit", "how many concepts (default: 10)", type=int, default=10, metavar="N"),
)
def concepts(ctx: Context, name: str, limit: int) -> None:
    """Find concepts by name, forgiving typing errors."""
    found = ctx.user.find_concepts(name, limit)
    rows = ((concept.label, concept.kind, concept.uri, concept.description) for concept in found)
    ctx.show(found, table(["Concept", "Kind", "URI", "Description"], rows), "No concept has such a name.")


ontology = COMMANDS.add("ontology", "List and edit the ontologies.")


@ontology.command(name="list")
def listing(ctx: Context) -> None:
    """List the ontologies."""
    found = ctx.graph.ontologies.list()
    ctx.show(found, table(["Name", "Origin", "Concepts"], ((one.name, one.origin, one.concepts) for one in found)))


@ontology.command(argument("file", "the file to write"), argument("--name", "only this ontology (default: all)"))
def export(ctx: Context, file: str, name: str | None) -> None:
    """Write ontologies as SKOS, in Turtle."""
    count = ctx.graph.ontologies.export(file, name)
    ctx.show({"concepts": count}, [f"Wrote {count:,} concepts to {file}"])


ontology.add("remove", "Remove an imported ontology.", argument("name", "the ontology's name")).calls(
    lambda ctx: ctx.graph.ontologies.remove, "Removed the ontology {name}."
)


@ontology.command(
    argument("label", "the concept's name"),
    argument("--alias", "another name; may be repeated", dest="aliases", action="append", default=[], metavar="NAME"),
    argument("--broader", "the concept that it lies under", metavar="CONCEPT"),
    argument("--kind", "what it is (default: topic)", choices=get_args(Kind), default="topic"),
    argument("--description", "a sentence that defines it", default=""),
)
def add_concept(ctx: Context, label: str, **details: Any) -> None:
    """Add a concept of your own."""
    concept = ctx.graph.ontologies.add_concept(label, **details)
    ctx.show(concept, [f"Added {concept.label} as {concept.uri}"])


ontology.add("remove-concept", "Remove a concept of your own, or a learned name.", CONCEPT).calls(
    lambda ctx: ctx.graph.ontologies.remove_concept, "Removed the concept {concept}."
)
ontology.add("add-alias", "Give a concept one more name.", CONCEPT, ALIAS).calls(
    lambda ctx: ctx.graph.ontologies.add_alias, "{alias} is now a name of {concept}."
)
ontology.add("remove-alias", "Remove a name that you added.", CONCEPT, ALIAS).calls(
    lambda ctx: ctx.graph.ontologies.remove_alias, "{alias} is no longer a name of {concept}."
)
ontology.add("relate", "Relate two concepts.", *RELATION).calls(
    lambda ctx: ctx.graph.ontologies.relate, "Related {source} to {target}."
)
ontology.add("unrelate", "Remove a relation that you added.", *RELATION).calls(
    lambda ctx: ctx.graph.ontologies.unrelate, "Removed that relation of {source} to {target}."
)


@ontology.command(VIEWER, argument("--limit", "how many concepts (default: 100)", type=int, default=100, metavar="N"))
def learned(ctx: Context, limit: int) -> None:
    """List what was learned from the stories, the newest first."""

    def marked(text: str, rejected: bool) -> str:
        return f"{text} [rejected]" if rejected else text

    found = ctx.graph.ontologies.seen_by(ctx.name).learned.list(limit)
    rows = (
        (
            marked(one.label, one.rejected),
            one.kind,
            one.items,
            ", ".join(marked(variant.label, variant.rejected) for variant in one.variants),
            ", ".join(marked(f"{to.target.label} ({to.together} of {to.stories})", to.rejected) for to in one.links),
        )
        for one in found
    )
    header = ["Concept", "Kind", "Items", "Also called", "Shares stories with"]
    ctx.show(
        found, table(header, rows), "Nothing was learned." + ("" if ctx.name else " For private feeds, give --user.")
    )


@ontology.command(
    argument("name", "a learned concept or variant"),
    argument("--link", "only its link to this concept", metavar="CONCEPT"),
    VIEWER,
    UNDO,
)
def reject(ctx: Context, name: str, link: str | None, undo: bool) -> None:
    """Take back something that was learned. It is not learned again."""
    review = ctx.graph.ontologies.seen_by(ctx.name).learned
    (review.restore if undo else review.reject)(name, link)
    tell(f"{'Restored' if undo else 'Rejected'} {f'the link from {name} to {link}' if link else name}.")


@ontology.command(ITEM, CONCEPT, argument("--not", "the item is not about it", dest="about", action="store_false"))
def correct(ctx: Context, item: str, concept: str, about: bool) -> None:
    """Say that an item is, or is not, about a concept."""
    ctx.graph.ontologies.correct(item, concept, about=about)
    tell(f"The item {item} is {'' if about else 'not '}about {concept}.")
