"""Completes APIFlask's OpenAPI document with the answers, whose schemas come from the library's own types."""

import inspect
from functools import partial
from typing import Any

from apiflask import APIFlask
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from graphrec.server.api.operations import Operations
from graphrec.server.api.schemas import Failure

FAILURES = {
    400: "The body is not a JSON object, or a parameter is repeated",
    401: "The token is missing, revoked, or not for the API",
    403: "This is for administrators",
    404: "Something that the request names does not exist for this user",
    409: "The request has the right shape, but cannot be carried out as it stands",
    413: "The body is larger than 5 MB",
    422: "The request does not fit its schema",
    503: "Neo4j is away, or refused the work",
}


class AsExported(GenerateJsonSchema):
    def named_tuple_schema(self, schema: Any) -> JsonSchemaValue:
        """`jsonable` writes a named tuple as an object."""
        properties = {field["name"]: self.generate_inner(field["schema"]) for field in schema["fields"]}
        return {"type": "object", "properties": properties, "required": list(properties)}


def install(app: APIFlask) -> None:
    app.config.update(OPENAPI_VERSION="3.1.0", AUTO_SERVERS=False, AUTO_VALIDATION_ERROR_RESPONSE=False)
    app.description = "Each operation acts as the user whose token it carries. Make a token at /tokens."
    app.security_schemes = {"token": {"type": "http", "scheme": "bearer"}}
    app.spec_processor(partial(_completed, app))


def _completed(app: APIFlask, spec: Any) -> Any:
    returned = {
        view.__name__: inspect.signature(view).return_annotation
        for endpoint, view in app.view_functions.items()
        if isinstance(app.blueprints.get(endpoint.partition(".")[0]), Operations)
    }
    schemas, shared = TypeAdapter.json_schemas(
        [(kind, "serialization", TypeAdapter(kind)) for kind in dict.fromkeys([Failure, *returned.values()])],
        ref_template="#/components/schemas/{model}",
        schema_generator=AsExported,
    )

    def answer(description: str, kind: Any) -> dict[str, Any]:
        content = {"application/json": {"schema": schemas[kind, "serialization"]}}
        return {"description": description} | ({"content": content} if kind else {})

    for operation in (operation for path in spec["paths"].values() for operation in path.values()):
        kind = returned[operation["operationId"]]
        operation["responses"] = {"200" if kind else "204": answer("Done", kind)}
        operation["responses"] |= {str(status): answer(text, Failure) for status, text in FAILURES.items()}
        if "requestBody" in operation:
            operation["requestBody"]["required"] = True
        for parameter in operation["parameters"]:
            if parameter["schema"].get("default") is None:
                parameter["schema"].pop("default", None)
    spec["components"]["schemas"] |= shared["$defs"]
    return spec | {"security": [{"token": []}], "servers": [{"url": app.config["APPLICATION_ROOT"]}]}
