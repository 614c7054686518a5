import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphrec.errors import InputError
from graphrec.model import Item
from graphrec.public.text import highlighted, snippet
from graphrec.query.syntax import as_words, parse, parse_or_words
from graphrec.query.tree import And, Not, Or, Term, bare_words, terms

X, Y, Z = map(Term, "xyz")


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("x y OR z", Or((And((X, Y)), Z))),
        ("x (y OR z)", And((X, Or((Y, Z))))),
        ("NOT x -(y)", And((Not(X), Not(Y)))),
        ("the x or y", And((X, Y))),
        ("the WHO", Term("WHO")),
        ("Will Smith", And((Term("Will"), Term("Smith")))),
        ("Why x — y", And((X, Y))),
        ("NOT(x)", Not(X)),
        ("“x y” „z“", And((Term("x y", exact=True), Term("z", exact=True)))),
        ('Title:(x OR "y")', Or((Term("x", "title"), Term("y", "title", exact=True)))),
        ("-after:2027-01-31T08:00+01:00", Not(Term("2027-01-31T08:00+01:00", "after"))),
        *((text, Term(text)) for text in ("C++", "AC/DC", "[review]", "ratio:3", "f(x)", "covid-19")),
    ],
)
def test_expressions_are_read(text, tree):
    assert parse(text) == tree


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("x OR", "'OR' at character 3 needs a word or a phrase after it"),
        ("AND x", "'AND' at character 1 needs a word or a phrase before it"),
        ("x (y", r"'\(' at character 3 opens a bracket"),
        ("x) y", r"'\)' at character 2 closes a bracket"),
        ("x “y", "character 3 opens a quotation"),
        ("title: x", "'title:' at character 1 needs a value"),
        ('x ""', "character 3 has nothing to look for"),
        ("after:soon", "'soon' at character 7 is not a date"),
        ("before:99999y", "is not a date"),
        ("lang:estonian", "two-letter code"),
        ("is:new", "not one of unread, read, saved, liked"),
        ("(" * 400 + "x", "nested more than"),
        (" ".join(map(str, range(65))), "past the limit of 64"),
    ],
)
def test_a_fault_is_placed_and_a_search_reads_it_as_words(text, fault):
    with pytest.raises(InputError, match=fault):
        parse(text)
    assert parse_or_words(text).__class__ in (Term, And)


def test_only_bare_words_are_a_request():
    assert bare_words(parse("why is x y")) == [X, Y]
    assert not any(bare_words(parse(text)) for text in ("x AND y", "x -y", '"x"', "title:x", "x OR y"))


@given(st.lists(st.sampled_from(["x", "OR", "NOT", "is:", "title:", "-", "(", ")", '"', "“", " ", " "])).map("".join))
def test_plain_words_never_become_operators_or_fields(text):
    if words := as_words(text):
        found = parse_or_words(words)
        assert not isinstance(found, Or) and not any(term.field for term in terms(found, wanted=None))


def test_plain_words_keep_what_is_inside_them():
    assert as_words('[401(k)] OR (C++), Source: .NET -title:x "."') == '401(k) or C++ Source .NET -"title:x"'


def test_snippets_mark_what_matched():
    assert highlighted("Who told the WHO’s <b>chiefs</b>?", "WHO chief -told") == (
        "Who told the <mark>WHO’s</mark> &lt;b&gt;<mark>chiefs</mark>&lt;/b&gt;?"
    )
    assert highlighted("Safety of memory, memory safety", '"memory safety"').endswith(", <mark>memory safety</mark>")
    assert highlighted("새 도서관을", "도서관") == "새 <mark>도서관</mark>을"
    item = Item("a", "Title", "A summary.", "Filler. " * 100 + "At last the zeppelins land.")
    assert snippet(item, "zeppelin").startswith("… ") and "zeppelins" in snippet(item, "zeppelin")
    assert snippet(item, "title") == "A summary."
