"""The JSON API."""

from apiflask import APIFlask

from graphrec.server.api import administration, groups, openapi, profile, reading, stories


def install(app: APIFlask) -> None:
    openapi.install(app)
    for module in (reading, stories, profile, groups, administration):
        app.register_blueprint(module.api)
