"""Makes a typed function an operation: its parameters check the request, and its return type is the answer's."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from apiflask import APIBlueprint
from flask import Response, abort, jsonify, request
from pydantic import create_model

from graphrec.export import jsonable
from graphrec.public.text import TOO_DEEP, is_too_deep
from graphrec.server.api.schemas import Body
from graphrec.server.auth import require_administrator, require_token


class Operations(APIBlueprint):
    def __init__(self, name: str, *, administrators: bool = False) -> None:
        super().__init__(name, __name__, url_prefix="/api/v1")
        self.before_request(lambda: require_token(getattr(request.authorization, "token", None), "api"))
        if administrators:
            self.before_request(require_administrator)
        self._bodiless: set[str] = set()  # the endpoints that take no fields
        self.before_request(lambda: _check_request(has_body=request.endpoint not in self._bodiless))

    def operation[View: Callable[..., object]](self, method: str, path: str) -> Callable[[View], View]:
        """GET and DELETE take query parameters, and the others a JSON body.

        Each parameter of the function is a field. One called `asked` is a model of fields that operations share.
        """
        in_query = method in ("GET", "DELETE")

        def register(function: View) -> View:
            parameters = inspect.signature(function).parameters
            shared = parameters["asked"].annotation if "asked" in parameters else Body
            fields: dict[str, Any] = {
                name: one.annotation if one.default is one.empty else (one.annotation, one.default)
                for name, one in parameters.items()
                if name != "asked"
            }

            @wraps(function)
            def view(**given: Body) -> Response:
                asked = given.get("query_data") or given.get("json_data")
                result = function(**{name: asked if name == "asked" else getattr(asked, name) for name in parameters})
                return Response(status=204) if result is None else jsonify(jsonable(result))

            if parameters:
                name = f"{function.__name__.title().replace('_', '')}Request"
                model = create_model(name, __base__=shared, __cls_kwargs__={"strict": not in_query}, **fields)
                view = self.input(model, "query" if in_query else "json")(view)
            else:
                self._bodiless.add(f"{self.name}.{function.__name__}")
            self.route(path, methods=[method])(self.doc(operation_id=function.__name__)(view))
            return function

        return register


def _check_request(*, has_body: bool) -> None:
    if repeated := [name for name, values in request.args.lists() if len(values) > 1]:
        abort(400, f"Give the parameter {repeated[0][:60]!r} only once.")
    if has_body and request.method in ("POST", "PUT"):
        if not isinstance(body := request.get_json(force=True, silent=True), dict):
            abort(400, "The body must be a JSON object.")
        if is_too_deep(body):
            abort(400, TOO_DEEP)
