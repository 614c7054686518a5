import gzip
import io
import json
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from loopback import Loopback
from openpyxl import Workbook

from graphrec.errors import InputError
from graphrec.model import Event, Item, Rating
from graphrec.sources.records import read_events, read_items, read_ratings

DAY = datetime(2024, 3, 14, tzinfo=UTC)
CSV = 'id,title,tags,published\n007,"Café ""Zoë"", C:\\new – £5",a|b,2024-03-14\n7,1984,,\n'
RECORDS = [{"id": "007", "title": 'Café "Zoë", C:\\new – £5', "tags": ["a", "b"], "published": "2024-03-14"}]
RECORDS += [{"id": 7, "title": 1984, "tags": None}]
ITEMS = [Item("007", RECORDS[0]["title"], tags=("a", "b"), published=DAY), Item("7", "1984")]


def workbook():
    book = Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Data")
    for row in [
        ["Export"],
        [],
        ["ID", "Title", "Tags", "Date"],
        ["007", ITEMS[0].title, "a, b", DAY.date()],
        [7, 1984],
    ]:
        sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(body, name="data.csv"):
        (tmp_path / name).write_bytes(body if isinstance(body, bytes) else body.encode())
        return tmp_path / name

    return save


FILES = {
    "plain.csv": CSV,
    "bom.csv": CSV.encode("utf-8-sig"),
    "windows.csv": CSV.replace("\n", "\r\n").encode("cp1252"),
    "unicode.txt": CSV.encode("utf-16"),
    "fenced.csv": f"```csv\n{CSV}```\n",
    "nul.csv": CSV.replace("1984", "19\x0084"),
    "titled.csv": "Our items\n\n" + CSV + ",,,\nid,title,tags,published\n",
    "semicolons.csv": f"sep=;\n;Item ID;Headline;Genres;Date\n0;007;{ITEMS[0].title};['a', 'b'];14.03.2024\n1;7;1984",
    "tabs.tsv": f"itemId\tname\tkeywords\tpubDate\n007\t{ITEMS[0].title}\ta; b\tMarch 14, 2024\n7\t1984\t\tN/A",
    "packed.csv.gz": gzip.compress(CSV.encode()),
    "array.json": json.dumps(RECORDS, indent=1),
    "wrapped.json": json.dumps({"title": "Export", "items": RECORDS}),
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "lines.json": "\r\n".join(map(json.dumps, RECORDS)),
    "book.xlsx": workbook(),
}


@pytest.mark.parametrize("name", FILES)
def test_every_way_of_saving_gives_the_same_items(saved, name):
    assert list(read_items(saved(FILES[name], name), skipped := [])) == ITEMS
    assert skipped == []


def test_items_come_from_an_address_or_a_generator_too():
    with Loopback() as site:
        assert list(read_items(site.serve("/export", CSV), [])) == ITEMS
    assert [item.id for item in read_items(iter(RECORDS), [], prefix="x:")] == ["x:007", "x:7"]


def test_the_url_serves_as_id_and_only_web_links_are_links():
    web, odd = read_items([{"link": "https://example.org/a"}, {"id": 1, "url": "javascript:go()"}], [])
    assert web.id == web.url == "https://example.org/a"
    assert (odd.url, odd.properties) == (None, {"original_url": "javascript:go()"})


@pytest.mark.parametrize(
    ("authors", "expected"),
    [("Austen, Jane", ("Austen, Jane",)), ("A Lee, B Roy", ("A Lee", "B Roy")), ([{"name": "A Lee"}], ("A Lee",))],
)
def test_authors(authors, expected):
    assert next(read_items([{"id": 1, "authors": authors}], [])).authors == expected


def test_further_fields_become_values_that_neo4j_stores():
    further = {"year": 1999, "big": 2**70, "sizes": [1, 2.5], "mixed": [1, "a"], "box": {"a": 1}, "note": "a\ud800"}
    [item] = read_items([{"id": 1, "summary": "<b>A</b>", "description": "B", "gap": float("nan"), **further}], [])
    changed = {"big": str(2**70), "mixed": '[1, "a"]', "box": '{"a": 1}', "note": "a", "description": "B"}
    assert (item.summary, item.properties) == ("A", further | changed)


def test_bad_rows_are_reported_by_line_and_the_others_kept(saved):
    rows = [
        '1,"Two\nlines"',
        ",No id",
        f"{'x' * 9000},Long",
        '2,"Open',
        "3,a,b",
        "1.2E+15,Rounded",
        '4,"Fine"',
        "Total",
    ]
    items = list(read_items(saved("\n".join(["id,title", *rows])), skipped := []))
    assert [item.id for item in items] == ["1", "4"]
    assert [skip.place for skip in skipped] == [f"line {n}" for n in (4, 5, 6, 7, 8, 10)]


def test_quotes_in_plain_tsv_are_text(saved):
    titles = ['"Open', 'Shut"', '"Jaws" returns']
    body = "id\ttitle\n" + "".join(f"{n}\t{title}\n" for n, title in enumerate(titles))
    assert [item.title for item in read_items(saved(body), [])] == titles


def test_bad_json_lines_are_reported(saved):
    items = list(read_items(saved('{"id": 1\n{"id": 2}\n[3]\n{"id": "\\ud800"}', "data.jsonl"), skipped := []))
    assert (items, [skip.place for skip in skipped]) == ([Item("2")], ["line 1", "line 3", "line 4"])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("", "is empty"),
        ("title,summary\nA,B", "no column for id or url"),
        ("1,Storm\n2,Flood", "header row"),
        ("id,title,title\n1,A,B", "two columns named 'title'"),
        ('[{"id": 1},\n{"id": 2', "line 2"),
        ("<html></html>", "not a table"),
        (b"PK\x03\x04broken", "spreadsheet"),
        ("id,date\n1,2024-01-01\n2,03/04/2024", "'03/04/2024' on line 3 may be day first or month first"),
        ("id,date\n1,13/04/2024\n2,04/13/2024", "both day first"),
    ],
)
def test_a_bad_file_is_refused_before_its_first_row(saved, body, message):
    with pytest.raises(InputError, match=message):
        next(read_items(saved(body), []))


def times(*values):
    events = [{"user": "a", "item": 1, "kind": "click", "time": value} for value in values]
    return [event.time for _, event in read_events(events, [])]


@pytest.mark.parametrize(
    "value",
    [
        *(1710374400, "1710374400000", 1710374400.0, 20240314, 45365, DAY.date(), DAY.replace(tzinfo=None)),
        *("2024/03/14", "2024-03-14T01:00+01:00", "14 Mar 2024", "3/13/24 7:00 PM EST", "２０２４-０３-１４"),
    ],
)
def test_times_are_aware(value):
    assert times(value) == [DAY]


def test_the_whole_column_settles_day_and_month():
    assert [time.month for time in times("03/04/2024", "2024/03/04", "25/04/2024")] == [4, 3, 4]
    assert [time.month for time in times("03/04/2024", "04/25/2024")] == [3, 4]


@pytest.mark.parametrize("value", ["yesterday", "14 March", "10:30", "2024-02-30", "14 Mar 2024 10:00 XYZ", "9" * 400])
def test_an_unreadable_time_is_never_replaced_by_today(value):
    assert times(value) == []


def test_ratings_are_mapped_onto_one_to_ten_in_the_order_given(saved):
    body = "\ufeffuserId;movieId;Rating (1-5);timestamp\na;007;1;1710374400\na;7;４，５;\na;7;0;\na;7;good;\na;007;3;"
    assert list(read_ratings(saved(body), skipped := [], scale=(1, 5))) == [
        ("line 2", Rating("a", "007", 1, DAY)),
        ("line 3", Rating("a", "7", 8.875)),
        ("line 6", Rating("a", "007", 5.5)),
    ]
    assert skipped == [
        ("line 4", "its rating 0 is outside the scale of 1 to 5"),
        ("line 5", "its rating 'good' is not a number"),
    ]


@pytest.mark.parametrize("scale", [(5, 1), (1, 1), (1,), 5, ("1", "5"), (1, float("inf"))])
def test_a_scale_runs_from_low_to_high(scale):
    with pytest.raises(InputError, match="scale"):
        read_ratings([], [], scale)


def test_events():
    rows = [{"user_id": 1, "item_id": 2.0, "event": kind} for kind in (" Clicked", "buy")]
    assert list(read_events([*rows, "row"], skipped := [])) == [("record 1", Event("1", "2", "click"))]
    assert [skip.place for skip in skipped] == ["record 2", "record 3"]


def test_mappings_need_no_heavy_import():
    script = (
        "import sys; from graphrec.sources.records import *; list(read_items([{'id': 1}], [])); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"httpx", "chardet", "dateutil", "nh3", "python_calamine"} & set(modules)


@pytest.mark.parametrize("stray", [0, 64, "3.5", 1500, 12345, 700_000, "123456789"])
def test_a_stray_number_among_times_is_reported(stray):
    assert [time.date() for time in times("2024-03-14 09:30", stray)] == [DAY.date()]


@pytest.mark.parametrize(("usual", "day"), [(1710374400, DAY), (45365, DAY), (2024, DAY.replace(month=1, day=1))])
def test_a_stray_number_does_not_change_how_the_other_numbers_are_read(usual, day):
    assert times(usual, 64, usual) == [day, day]


def test_numbers_that_are_likely_times_may_stand_among_dates():
    assert times("2024-03-14", 45365, 1710374400, "2024-03-14") == [DAY] * 4
    assert [time.year for time in times("2024-03-14", 1851)] == [2024, 1851]
    assert [time.year for time in times(-(10**9), 64, 10**9)] == [1938, 1970, 2001]


def test_an_ambiguous_zone_in_a_table_is_reported():
    events = [{"user": "a", "item": 1, "kind": "click", "time": f"14 Mar 2024 09:00 {zone}"} for zone in ("KST", "IST")]
    [(_, event)] = read_events(events, skipped := [])
    assert event.time == DAY
    assert "IST is unknown or ambiguous" in skipped[0].reason


def rated(values, skipped):
    rows = ({"user": "a", "item": item, "rating": value} for item, value in enumerate(values))
    return [row.rating for _, row in read_ratings(rows, skipped)]


@pytest.mark.parametrize(
    "values",
    [[1, 3, 5], [4], [0, 1], [-1, 1], [0, 2, 5], ["0,5", 4.5], [1, 4, 7], [0, 6, 10], [8, 55, 90], [4, 5] * 20 + [9]],
)
def test_ratings_that_leave_their_scale_open_are_refused(values):
    with pytest.raises(InputError, match=r"leaves their scale open.*--scale 1-5"):
        rated(values, [])


@pytest.mark.parametrize("values", [[], [9], [2, 7], [1, 5, 8], [3.5, 10]])
def test_ratings_that_show_ten_points_need_no_scale(values):
    assert rated(values, []) == values


def test_a_few_slips_do_not_put_the_scale_in_doubt():
    assert rated([3, 9] * 20 + [99, "good"], skipped := []) == [3, 9] * 20
    assert len(skipped) == 2


@pytest.mark.parametrize(
    ("written", "ids"),
    [("7.0 007 8.0", "7 007 8"), ("1.0 1.1 1.10", "1.0 1.1 1.10"), ("7 7.0", "7 7.0"), ("1.000 2", "1.000 2")],
)
def test_an_id_that_was_saved_as_a_decimal_is_whole_again(saved, written, ids):
    body = "id,title\n" + "".join(f"{id},Kelp\n" for id in written.split())
    assert [item.id for item in read_items(saved(body), [])] == ids.split()


def test_feedback_names_users_and_items_by_their_whole_ids(saved):
    events = read_events(saved("user,item,kind\n3.0,7.0,click\n3,007,click\n"), [])
    assert [(event.user, event.item) for _, event in events] == [("3", "7"), ("3", "007")]
