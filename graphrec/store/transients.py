"""`user.transients`: values that are kept for a short while in the graph, where every web worker finds them."""

import json
from typing import Any

from graphrec.store.database import Database
from graphrec.store.rows import digest


class Transients:
    def __init__(self, database: Database, user: str) -> None:
        self._database, self._user = database, user

    def set(self, name: str, value: object, seconds: int = 3600) -> None:
        """The value is stored as JSON. What JSON lacks, such as times and bytes, goes unchanged into properties."""
        natives: dict[str, object] = {}

        def set_aside(native: object) -> dict[str, str]:
            natives[field := f"value{len(natives)}"] = native
            return {"$property": field}

        properties, key = {"json": json.dumps(value, default=set_aside), **natives}, digest(self._user, name)
        self._database.write("transients/set", user=self._user, key=key, properties=properties, seconds=seconds)

    def get(self, name: str) -> Any:
        """None if nothing is kept under the name."""
        rows = self._database.read("transients/get", key=digest(self._user, name))
        kept = rows[0]["properties"] if rows else {}
        return json.loads(kept.get("json", "null"), object_hook=lambda part: kept.get(part.get("$property"), part))
