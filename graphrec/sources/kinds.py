"""Tells people, organisations and places apart in ontologies that do not say which is which."""

import re
from collections.abc import Iterable

from graphrec.model import Kind


def _table(**words: str) -> dict[str, Kind]:
    kinds: tuple[Kind, ...] = ("person", "organisation", "place", "topic", "thing")
    return {word.strip(): kind for kind in kinds if kind in words for word in words[kind].split(",")}


# By the last word of a class's name.
_NOUNS = _table(
    person="""person, people, human, man, woman, actor, actress, artist, athlete, author, businessman, businesswoman,
        comedian, composer, director, economist, footballer, journalist, musician, novelist, painter, philosopher,
        player, poet, politician, producer, scientist, screenwriter, singer, songwriter, writer, activist, architect,
        chemist, coach, diplomat, engineer, entrepreneur, explorer, filmmaker, guitarist, historian, inventor, lawyer,
        mathematician, physicist, pianist, playwright, president, rapper, sculptor, statesman""",
    organisation="""organisation, organization, academy, agency, airline, association, band, bank, broadcaster,
        business, charity, club, college, company, conservatory, corporation, enterprise, federation, firm, foundation,
        institute, institution, league, manufacturer, ministry, newspaper, orchestra, party, publisher, retailer,
        school, team, franchise, university, record label, music group, musical group, rock group, trade union""",
    place="""place, location, archipelago, borough, canton, capital, city, commune, comune, continent, country, county,
        desert, district, empire, island, kingdom, lake, metropolis, mountain, municipality, nation, neighborhood,
        neighbourhood, ocean, peninsula, prefecture, province, region, republic, river, sea, settlement, state,
        subdivision, suburb, territory, town, valley, village, administrative area, county seat, metropolitan area,
        territorial entity, urban area""",
    topic="discipline, disease, genre, ideology, industry, occupation, profession, religion, sport",
    thing="album, award, book, character, enumeration, event, film, game, novel, product, series, song, work",
)
# By the name of a property that the individual has, or that points to it.
_HAS = _table(
    person="birth date, birth place, death date, death place, citizenship, educated at, occupation, spouse",
    organisation="headquarters, parent organisation, parent organization, number of employees, num employees",
    place="population, population total, capital, contained in place, subdivision name",
)
_IS = _table(
    person="author, cast member, child, director, sibling, spouse, starring",
    organisation="alma mater, educated at, employer, party, record label, team, works for",
    place="""birth place, burial place, capital, citizenship, contained in place, continent, country, country of origin,
        death place, formed in, headquarters, residence""",
)
_QUALIFIER = re.compile(r"\s*[(,;]|\s(?:of|in|with|for|on|by|from|at|and|that|which|who|based|located|founded)\s")


def kind_of_class(name: str) -> Kind | None:
    """What the members of a class are, by its head noun: a "port city of Chile" is a place."""
    words = _QUALIFIER.split(name.lower(), maxsplit=1)[0].replace("-", " ").replace("/", " ").split()
    return _NOUNS.get(" ".join(words[-2:])) or _NOUNS.get(" ".join(words[-1:]))


def kind_by_properties(own: Iterable[str], incoming: Iterable[str]) -> Kind | None:
    return commonest([*map(_HAS.get, own), *map(_IS.get, incoming)])


def commonest(votes: Iterable[Kind | None]) -> Kind | None:
    cast = [vote for vote in votes if vote]
    return max(dict.fromkeys(cast), key=lambda kind: cast.count(kind), default=None)
