"""Values that one web worker keeps for a user for a while, and any other may be asked for."""

import json
from typing import Any

from graphrec.store.database import Database
from graphrec.store.rows import digest

KEPT_SECONDS = 3600


def keep(database: Database, user: str, name: str, value: object, seconds: int = KEPT_SECONDS) -> None:
    """The value is stored as JSON. What JSON lacks, such as times and bytes, goes unchanged into properties."""
    natives: dict[str, object] = {}

    def set_aside(native: object) -> dict[str, str]:
        natives[field := f"value{len(natives)}"] = native
        return {"$property": field}

    text = json.dumps(value, default=set_aside)
    properties = {"json": text, **natives}
    database.write("keepsakes/keep", user=user, key=digest(user, name), properties=properties, seconds=seconds)


def find(database: Database, user: str, name: str) -> Any:
    """None if nothing is kept for this user under the name."""
    rows = database.read("keepsakes/find", key=digest(user, name))
    kept = rows[0]["properties"] if rows else {}
    return json.loads(kept.get("json", "null"), object_hook=lambda part: kept.get(part.get("$property"), part))
