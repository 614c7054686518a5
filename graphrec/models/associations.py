"""The learned concepts that a reader's stated interests reach, because the reader's own stories often have both."""

from graphrec.models.activation import Activation
from graphrec.models.cache import UserLoader
from graphrec.models.corpus import HOUR
from graphrec.models.interests import Profile
from graphrec.models.user import Component, read_idf
from graphrec.store import associations
from graphrec.store.spreading import IndirectPath

STRENGTH = 0.75  # of a link, as of the step from a class to an instance


def _seeds(user: UserLoader) -> dict[str, float]:
    return {interest.uri: interest.weight for interest in user.history.interests if interest.uri}


def _associated(user: UserLoader, _: object) -> Profile:
    likes, dislikes = Activation(), Activation()
    # A group is ranked without statistics, which would tell of its members' feeds.
    if not (seeds := _seeds(user)) or user.settings.as_published or not user.corpus.stats.weighted:
        return Profile(likes, dislikes)
    spreads = user.corpus.spreads(seeds)
    under = {
        seed: {uri for uri, path in spread.paths.items() if not isinstance(path, IndirectPath)}
        for seed, spread in spreads.items()
    }
    reached = set[str]().union(*under.values())
    for link in associations.seen_by(user.corpus.database, user.name, reached, outgoing=False):
        source, target = link.source.uri, link.target.uri
        for seed in (seed for seed in seeds if target in under[seed] and source not in reached and not link.rejected):
            found = likes if seeds[seed] > 0 else dislikes
            if (value := STRENGTH * abs(seeds[seed]) * spreads[seed].values[target]) > found.values.get(source, 0):
                found.values[source], found.paths[source] = value, (*spreads[seed].paths[target], source)
    return Profile(likes, dislikes)


# A large collection's statistics last for days, and a name that is in the news cannot wait for them.
ASSOCIATED = Component(_associated, lambda user: (_seeds(user), user.corpus.stats, user.now // HOUR), read_idf)
