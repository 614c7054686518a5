"""Exports, imports and deletes all that one user has told graphrec."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from graphrec import checks
from graphrec.backup.files import private_file
from graphrec.backup.profile_format import MAX_BYTES, VERSION, read_profile
from graphrec.backup.profile_import import ProfileImport
from graphrec.engine import Engine
from graphrec.errors import InputError, NotFoundError
from graphrec.export import jsonable
from graphrec.model import Report
from graphrec.sources.documents import load, unpacked
from graphrec.store import profile_files

# The fields that tell a profile's entries apart, and how many entries there may be.
KEYS = {
    "interests": ("uri", "label"),
    "mutes": ("target",),
    "subscriptions": ("url",),
    "rules": ("clause", "datalog"),
    "saved_searches": ("name",),
    "saved_queries": ("name",),
    "alerts": ("id", "text"),
    "items": ("id",),
}
LIMITS = {
    "interests": 10_000,
    "mutes": 1000,
    "subscriptions": 10_000,
    "rules": 1000,
    "saved_searches": 1000,
    "saved_queries": 1000,
}


def export_profile(engine: Engine, user: str, path: str | Path | None = None) -> str:
    """The profile as JSON, which is also written to `path` if there is one. It holds no password and no token."""
    if (parts := profile_files.export(engine.database, checks.user_name(user))) is None:
        raise _unknown(user)
    document = {"format": "graphrec profile", "version": VERSION} | {name: part for name, part in parts.items() if part}
    text = json.dumps(jsonable(document), indent=1, ensure_ascii=False) + "\n"
    if path is not None:
        with private_file(Path(path).expanduser()) as file:
            file.write(text.encode())
    return text


def import_profile(engine: Engine, user: str, source: str | Path | bytes) -> Report:
    """Add an exported profile, from a file or the bytes of an upload, to what the user has."""
    user = checks.user_name(user)
    profile = read_profile(_bytes(source))
    given, before = profile.model_dump(), _entries(profile_files.export(engine.database, user) or {})
    for name, limit in LIMITS.items():
        if max(len(given[name]), sum(part == name for part, _ in before | _entries({name: given[name]}))) > limit:
            raise InputError(f"A profile can have at most {limit:,} {name.replace('_', ' ')}. Remove some.")
    skipped = ProfileImport(engine, user).add(profile)
    engine.annotate_changes()
    after = _entries(profile_files.export(engine.database, user) or {})
    added = len(after.keys() - before.keys())
    updated = sum(after[key] != before[key] for key in after.keys() & before.keys())
    return Report(added, updated, max(len(_entries(given)) - added - updated - len(skipped), 0), skipped)


def delete_profile(engine: Engine, user: str) -> None:
    """Delete the profile, and the private feeds that nobody else reads. An account and its tokens stay."""
    if not profile_files.erase(engine.database, checks.user_name(user)):
        raise _unknown(user)


def _bytes(source: str | Path | bytes) -> bytes:
    return unpacked(source, MAX_BYTES / 10**6, "The profile") if isinstance(source, bytes) else load(source).body


def _entries(parts: Mapping[str, Any]) -> dict[tuple[str, Any], Any]:
    return {
        (name, next(filter(None, map(entry.get, fields)), None)): entry
        for name, fields in KEYS.items()
        for entry in parts.get(name, ())
    }


def _unknown(user: str) -> NotFoundError:
    return NotFoundError(f"There is no user called {user!r}. Check the spelling.")
