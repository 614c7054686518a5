"""Places one reader in the collaborative model as they are now, so that their new ratings count at once."""

from graphrec.models.cache import UserLoader
from graphrec.models.collaborative.algebra import unit_weights
from graphrec.models.collaborative.factors import Prediction
from graphrec.models.collaborative.layers import LayerView, preferences_of
from graphrec.models.collaborative.model import CollaborativeModel
from graphrec.models.user import Component, read_idf
from graphrec.store.community import Member


def _ratings(user: UserLoader, _: object) -> Prediction | None:
    """None until a few readers have rated the same item."""
    model = user.collaborative
    return model.factors.predict(_member(user)) if model and len(model.factors.items) else None


def _facets(user: UserLoader, _: object) -> list[LayerView]:
    """The communities of interest that the reader belongs to, the closest first."""
    model, history, settings = user.collaborative, user.history, user.settings
    if model is None or not len(model.layers.concepts):
        return []
    met = user.corpus.features(one.item for one in (*history.rated, *history.opened))
    vectors = {item.id: unit_weights(item.concepts) for item in met.values()}
    preferences = preferences_of(member := _member(user), vectors, settings.open_weight)
    return list(model.layers.facets(member.name, preferences, settings.community_neighbours))


def _member(user: UserLoader) -> Member:
    history = user.history
    return Member(
        user.name or "",
        {interest.uri: interest.weight for interest in history.interests if interest.uri},
        {rated.item[0]: rated.rating for rated in history.rated},
        [opened.item[0] for opened in history.opened],
    )


COLLABORATIVE = Component[CollaborativeModel | None](
    lambda user, _: user.collaborative, lambda user: user.collaborative
)
PREDICTED_RATINGS = Component(_ratings, inputs=lambda user: (user.collaborative, user.corpus.revisions.user))
LAYER_VIEWS = Component(_facets, inputs=lambda user: (user.collaborative, user.key), prepare=read_idf)
