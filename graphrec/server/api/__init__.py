"""The JSON API."""

from apiflask import APIFlask

from graphrec.server.api import administration, alerts, feeds, groups, openapi, profile, reading, steering, stories


def install(app: APIFlask) -> None:
    openapi.install(app)
    for module in (reading, stories, profile, steering, feeds, alerts, groups, administration):
        app.register_blueprint(module.api)
