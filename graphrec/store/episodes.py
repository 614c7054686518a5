"""Where users stopped playing episodes."""

from graphrec.store.database import Database


def position(database: Database, user: str | None, item: str) -> float:
    return float(database.read("episodes/position", user=user, item=item)[0]["seconds"])


def set_position(database: Database, user: str, item: str, seconds: float) -> bool:
    return bool(database.write("episodes/set_position", user=user, section=None, item=item, seconds=seconds))
