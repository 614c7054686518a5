"""Makes a typed function an operation: its argument's model checks the request, and its return type is the answer's."""

import inspect
from collections.abc import Callable
from functools import wraps

from apiflask import APIBlueprint
from flask import abort, jsonify, request
from werkzeug import Response

from graphrec.export import jsonable
from graphrec.server.guards import require_administrator
from graphrec.server.outlets.access import admit
from graphrec.sources.nesting import MAX_VALUES, TooDeepError, is_too_deep


class Operations(APIBlueprint):
    def __init__(self, name: str, *, administrators: bool = False) -> None:
        super().__init__(name, __name__, url_prefix="/api/v1")
        self.before_request(lambda: admit(request.authorization.token if request.authorization else None, "api"))
        if administrators:
            self.before_request(require_administrator)
        self.before_request(_check_form)

    def operation[View: Callable[..., object]](self, method: str, path: str) -> Callable[[View], View]:
        """GET and DELETE take query parameters, and the others a JSON body."""

        def register(function: View) -> View:
            @wraps(function)
            def view(**given: object) -> Response:
                result = function(*given.values())
                return Response(status=204) if result is None else jsonify(jsonable(result))

            for parameter in inspect.signature(function).parameters.values():
                view = self.input(parameter.annotation, "query" if method in ("GET", "DELETE") else "json")(view)
            self.route(path, methods=[method])(self.doc(operation_id=function.__name__)(view))
            return function

        return register


def _check_form() -> None:
    if repeated := [name for name, values in request.args.lists() if len(values) > 1]:
        abort(400, f"Give the parameter {repeated[0][:60]!r} only once.")
    if request.method in ("POST", "PUT"):
        if not isinstance(body := request.get_json(force=True, silent=True), dict):
            abort(400, "The body must be a JSON object.")
        if is_too_deep(body):
            abort(400, str(TooDeepError("The request", MAX_VALUES)))
