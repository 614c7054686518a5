from datetime import UTC, datetime

import pytest

from graphrec.errors import InputError
from graphrec.model import Item, Rating, Report
from graphrec.sources.records import Hints, read_events, read_items, read_ratings

GOODREADS = '''\
Book Id,Title,Author,Author l-f,Additional Authors,ISBN,ISBN13,My Rating,Average Rating,Publisher,Year Published,\
Date Read,Date Added,Bookshelves,Exclusive Shelf,My Review,Private Notes
11,Tides,Ada Pike,"Pike, Ada","Bo Lin, Cy",="0123456789","=""""",4,3.9,Quay,2001,2024/03/02,2024/01/05,sea,read,OK,Lent
12,Dunes,Bo Lin,"Lin, Bo",,="",="",0,4.1,,,,2024/02/01,to-read,to-read,,
'''
NEWS = 'N1\tsports\tgolf\t"Eagle" wins it\tA late surge.\thttps://a.example/1\t[]\t[]\nN2\tnews\tus\tFog\t\t\t[]\t[]\n'
BEHAVIOURS = "1\tU1\t11/09/2019 1:05:58 PM\tN7 N8\tN1-1 N2-0\n2\tU1\t11/10/2019 9:00:00 AM\tN7 N8\tN3-1\n3\tU2\tnever\n"


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "table.txt").write_bytes(text.encode(encoding))
        return path

    return write


def test_a_goodreads_export_gives_books_without_private_notes(file):
    tides, dunes = read_items(file(GOODREADS), [])
    assert (tides.id, tides.authors, tides.tags, dunes.tags) == ("11", ("Ada Pike", "Bo Lin", "Cy"), ("sea",), ())
    assert tides.properties == {"ISBN": "0123456789", "Average Rating": "3.9", "Year Published": "2001"}


def test_a_goodreads_export_gives_one_users_ratings(file):
    ratings = list(read_ratings(file(GOODREADS), skipped := [], hints=Hints(user="me")))
    assert (ratings, skipped) == ([("line 2", Rating("me", "11", 7.75, datetime(2024, 3, 2, tzinfo=UTC)))], [])
    with pytest.raises(InputError, match="whose they are"):
        read_ratings(file(GOODREADS), [])


def test_movielens(file):
    movies = 'movieId,title,genres\n1,"Quay, The (1995)",Drama|War\n2,Fog (2001),(no genres listed)\n'
    assert [item.tags for item in read_items(file(movies), [])] == [("Drama", "War"), ()]
    ratings = "userId,movieId,rating,timestamp\n1,1,0.5,964982703\n1,2,5.0,964982703\n"
    assert [row.rating for _, row in read_ratings(file(ratings), [])] == [1, 10]
    assert [row.rating for _, row in read_ratings(file(ratings), [], (1, 10))] == [5]
    assert [row.rating for _, row in read_ratings(file(ratings.replace("0.5", "8.0")), [])] == [8, 5]
    for stars in (ratings.replace("0.5", "0.0"), ratings.replace("0.5", "1").replace("5.0", "5")):
        with pytest.raises(InputError, match="leaves their scale open"):
            read_ratings(file(stars), [])


def test_mind_news(file):
    first, second = read_items(file(NEWS), [])
    assert (first.title, first.summary, first.url) == ('"Eagle" wins it', "A late surge.", "https://a.example/1")
    assert second == Item("N2", "Fog", section="news", tags=("us",))
    with pytest.raises(InputError, match="import it as items"):
        list(read_events(file(NEWS), []))


def test_mind_behaviours(file):
    rows = read_events(file(BEHAVIOURS), skipped := [])
    events = sorted((event for _, event in rows), key=lambda event: event.time)
    assert [f"{event.item} {event.kind}" for event in events] == [
        "N7 click",
        "N8 click",
        "N1 click",
        "N2 skip",
        "N3 click",
    ]
    assert events[2].time == datetime(2019, 11, 9, 13, 5, 58, tzinfo=UTC)
    assert [skip.place for skip in skipped] == ["line 3"]


def test_mapped_columns_win_over_usual_names(file):
    path = file("Our list\nRef;id;Überschrift;text\nA;9;Storm;Gales\n")
    hints = Hints({"id": "ref", "title": "Überschrift", "summary": "text"})
    assert list(read_items(path, [], hints=hints)) == [Item("A", "Storm", "Gales", properties={"id": "9"})]
    assert list(read_items([{"name": "Fog"}], [], hints=Hints({"id": "name"}))) == [Item("Fog", "Fog")]


@pytest.mark.parametrize(("columns", "message"), [({"titel": "a"}, "no field called"), ({"title": "b"}, "named 'b'")])
def test_a_wrong_mapping_is_refused(file, columns, message):
    for source in (file("id,title\n1,Storm\n"), [{"id": 1, "title": "Storm"}]):
        with pytest.raises(InputError, match=message):
            list(read_items(source, [], hints=Hints(columns)))


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1251", "Шторм идёт к берегу"),
        ("cp1250", "Sztorm zbliża się do wybrzeża"),
        ("shift_jis", "台風が接近しています"),
    ],
)
def test_another_code_page_is_refused_until_it_is_named(file, encoding, title):
    path = file("id,title\n" + "1,The storm is near the coast\n" * 100 + f"2,{title}\n", encoding)
    with pytest.raises(InputError, match="name its encoding"):
        list(read_items(path, []))
    assert list(read_items(path, [], hints=Hints(encoding=encoding)))[-1].title == title
    with pytest.raises(InputError, match="cannot be read as klingon"):
        list(read_items(path, [], hints=Hints(encoding="klingon")))


def test_a_dry_run_gives_the_same_report_and_stores_nothing(graph):
    imports = [
        (graph.import_items, [{"ref": "1", "title": "Storm"}, {"title": "No id"}], {"id": "ref"}),
        (graph.import_ratings, [{"who": "ann", "item": item, "rating": 9} for item in "12"], {"user": "who"}),
        (graph.import_events, [{"user": "bob", "item": item, "did": "click"} for item in "12"], {"kind": "did"}),
    ]
    size = "RETURN COUNT { (:Item|User) }, COUNT { (:User)-->() }"
    for run, rows, columns in imports:
        before, rehearsed = graph.cypher(size), run(rows, columns=columns, dry_run=True)
        assert graph.cypher(size) == before
        assert run(rows, columns=columns) == rehearsed == Report(added=1, skipped=rehearsed.skipped)
        assert len(rehearsed.skipped) == 1
