"""Loads the queries in cypher/.

What several queries share is written once, between `// begin NAME` and `// end NAME` in the file NAME.cypher at the top
of that folder, and `// include NAME` brings it in. To save trips, a query may also include one of a subfolder by its
path: the part that is marked so, or else all of it.
"""

import re
from functools import cache
from importlib.resources import files

FOLDER = files("graphrec.cypher")


@cache
def query(name: str) -> str:
    """The whole text of a query, such as `items/search`."""
    return "CYPHER 5\n" + with_includes(source_of(name))


def with_includes(text: str) -> str:
    return re.sub(r"^ *// include ([\w/]+)$", lambda line: with_includes(part_of(line[1])), text, flags=re.M)


def source_of(name: str) -> str:
    return FOLDER.joinpath(*f"{name}.cypher".split("/")).read_text(encoding="utf-8")


def part_of(name: str) -> str:
    marked = re.search(r"// begin (\w+)\n(.*)// end \1\n", source := source_of(name), re.S)
    return marked[2] if marked else source
