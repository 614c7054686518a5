"""Reads RDF, in any of its syntaxes, into what it says about each subject."""

import codecs
import io
import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from sys import intern
from typing import Any
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from graphrec.errors import InputError
from graphrec.sources.documents import Document
from graphrec.sources.nesting import check_context, check_turtle, check_xml, parsed_json
from graphrec.sources.vocabulary import IKOS, SCHEMA, SKOS

_XML = re.compile(rb"\s*<(\?xml|!|[\w:]+\s+[\w:]+\s*=)|\xff\xfe<|\xfe\xff\0<")
_JSON = re.compile(rb'\s*(\[\s*)?\{\s*["}]')
_XML_DECLARATION = re.compile(r"^\ufeff?<\?xml[^>]*>")


@dataclass(slots=True)
class Resource:
    """What a file says about one subject. A blank node's name starts with "_:"."""

    links: list[tuple[str, str]] = field(default_factory=list)  # predicate, object
    texts: list[tuple[str, str, str]] = field(default_factory=list)  # predicate, text, language

    def objects(self, *predicates: str) -> list[str]:
        return [target for predicate, target in self.links if predicate in predicates]


class _Lines(io.BytesIO):
    """Gives a parser one line at a time, so that the line of an error is known."""

    given = 0

    def read(self, size: int | None = -1, /) -> bytes:
        line = self.readline(size)
        self.given += line.endswith(b"\n")
        return line


def read_resources(document: Document) -> dict[str, Resource]:
    """Every subject of the document, in order. Nothing is fetched, and named graphs are merged."""
    resources: dict[str, Resource] = defaultdict(Resource)
    body: bytes | str | _Lines = b""
    try:
        body, syntax = _prepared(document)
        last = None
        for quad in parse(body, syntax, base_iri=document.url, lenient=True):
            subject, predicate, target = quad.subject, intern(quad.predicate.value), quad.object
            if subject != last:
                last, resource = subject, resources[subject.value if isinstance(subject, NamedNode) else str(subject)]
            if isinstance(target, Literal):
                resource.texts.append((predicate, target.value, intern(target.language or "")))
            elif isinstance(target, NamedNode):
                resource.links.append((predicate, intern(target.value)))
            elif isinstance(target, BlankNode):
                resource.links.append((predicate, str(target)))
    except InputError:
        raise
    except (SyntaxError, ValueError, LookupError, expat.ExpatError) as error:
        cause = " ".join(str(getattr(error, "msg", error)).split())[:300]
        number = body.given if isinstance(body, _Lines) else getattr(error, "lineno", None)
        line = f" on line {number}" if number else ""
        cause = re.sub(r"^Parser error (at|between) line[^:]*: |: line \d+, column \d+$", "", cause)
        raise InputError(f"{document.name} is not valid RDF{line} ({cause}); correct it and import it again") from error
    return dict(resources)


def _prepared(document: Document) -> tuple[bytes | str | _Lines, RdfFormat]:
    """The content's own look comes first, since `.owl` and `text/plain` are used for every syntax."""
    body = document.body.removeprefix(codecs.BOM_UTF8)
    if _JSON.match(body):
        return json.dumps(parsed_json(body, document.name, _with_local_context)), RdfFormat.JSON_LD
    if _XML.match(body):
        return _Lines(f"{_checked_xml(body, document.name)}\n".encode()), RdfFormat.RDF_XML
    check_turtle(body, document.name)
    named = RdfFormat.from_extension(document.extension) or RdfFormat.from_media_type(document.media_type)
    return body, named if named in (RdfFormat.N_QUADS, RdfFormat.N3) else RdfFormat.TRIG  # which includes Turtle


def _checked_xml(body: bytes, name: str) -> str:
    """The text of well-formed XML. Oxigraph reads only UTF-8, and does not check that a file is whole."""
    encodings: list[str | None] = []
    entities, whole = False, True
    parser = expat.ParserCreate(namespace_separator=" ")

    def check_root(tag: str, _: object) -> None:
        parser.StartElementHandler = None
        if tag.endswith("owl# Ontology") or tag.rpartition(" ")[2].lower() in ("html", "rss", "feed", "opml"):
            raise InputError(f"{name} is {tag.rpartition(' ')[2]} XML, not RDF; save it as Turtle or RDF/XML")

    def note_entity(*_: object) -> None:
        nonlocal entities
        entities = True

    def note_outside_declarations() -> int:
        nonlocal whole
        whole = False  # Expat would drop the entities that it does not know. Oxigraph names them.
        return 1

    parser.EntityDeclHandler, parser.NotStandaloneHandler = note_entity, note_outside_declarations
    parser.XmlDeclHandler = lambda _version, encoding, _standalone: encodings.append(encoding)
    parser.StartElementHandler = check_root
    parser.Parse(body, True)
    utf16 = body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = body.decode("utf-16" if utf16 else next(filter(None, encodings), "utf-8"))
    text = _expanded(text) if entities and whole else _XML_DECLARATION.sub("", text)
    check_xml(text.encode(), name)
    return text


def _expanded(xml: str) -> str:
    """The XML with its entities written out, and each element on the line where it was.

    Oxigraph knows an entity only from its declaration on, and takes none for markup.
    """
    parser, out, line = expat.ParserCreate(), io.StringIO(), 1

    def write(text: str) -> None:
        nonlocal line
        line += text.count("\n")
        out.write(text)

    def start(name: str, attributes: dict[str, str]) -> None:
        spelt = "".join(f" {key}={quoteattr(value)}" for key, value in attributes.items())
        write(f"<{name}{spelt}{'\n' * (parser.CurrentLineNumber - line)}>")

    parser.StartElementHandler, parser.EndElementHandler = start, lambda name: write(f"</{name}>")
    parser.CharacterDataHandler = lambda text: write(escape(text))
    parser.ExternalEntityRefHandler = lambda *_: 0  # An error, where the default would leave its text out.
    parser.Parse(xml, True)
    return out.getvalue()


def _with_local_context(node: dict[str, Any]) -> dict[str, Any]:
    """Stand in for the remote contexts that are known; importing a file must not reach the network."""
    if "@context" in node:
        contexts = node["@context"] if isinstance(node["@context"], list) else [node["@context"]]
        node["@context"] = [_known_context(each, node) if isinstance(each, str) else each for each in contexts]
        for context in node["@context"]:
            check_context(context)
    return node


def _known_context(url: str, node: dict[str, Any]) -> dict[str, Any]:
    if re.match(r"https?://(www\.)?schema\.org\b", url):
        return {"@vocab": SCHEMA, "id": "@id", "type": "@type", "sameAs": {"@type": "@id"}}
    if re.match(r"https?://(\w+\.)?iptc\.org/", url):
        links = ("broader", "narrower", "related", "exactMatch", "closeMatch", "broadMatch")
        return {
            "@vocab": SKOS,
            "uri": "@id",
            "type": "@type",
            "retired": IKOS + "retired",
            str(node.get("prefSchemeAlias", "scheme")): node.get("uri"),
            **{name: {"@type": "@id"} for name in links},
            **{name: {"@container": "@language"} for name in ("prefLabel", "altLabel", "definition")},
        }
    raise InputError(f"The JSON-LD context {url[:200]!r} is remote and is not fetched; put it in the file's @context")
