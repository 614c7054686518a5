"""The JSON API."""

from apiflask import APIFlask

from graphrec.server.api import (
    administration,
    alerts,
    concepts,
    feeds,
    groups,
    openapi,
    profile,
    reading,
    steering,
    stories,
)


def install(app: APIFlask) -> None:
    openapi.install(app)
    for module in (reading, concepts, stories, profile, steering, feeds, alerts, groups, administration):
        app.register_blueprint(module.api)
