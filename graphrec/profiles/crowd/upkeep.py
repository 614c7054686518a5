"""Keeps the model of all readers current, in this process and, when it is big, in the graph."""

import io
import time
from dataclasses import dataclass

import numpy as np

from graphrec.background import Job, JobKind
from graphrec.profiles.collection import Collection
from graphrec.profiles.crowd.factors import Factors, fit_factors
from graphrec.profiles.crowd.layers import Layers, fit_layers
from graphrec.settings import Settings
from graphrec.store import crowd
from graphrec.store.crowd import FEW, Census
from graphrec.store.rows import digest

NAME = "community"
VERSION = 2  # of the method: raise it when a model that was kept should be fitted again
WORTH_KEEPING = 200  # pieces of feedback; with fewer, fitting is quick
SERVED_SECONDS = 900  # news is stale long before a large history has grown by a tenth


@dataclass(frozen=True, eq=False)
class Crowd:
    census: Census
    fitted: float
    factors: Factors
    layers: Layers

    def pack(self) -> bytes:
        packed = io.BytesIO()
        np.savez_compressed(packed, np.array(self.census), self.fitted, *self.factors, *self.layers)
        return packed.getvalue()

    @classmethod
    def unpack(cls, packed: bytes) -> Crowd:
        census, fitted, *arrays = np.load(io.BytesIO(packed), allow_pickle=False).values()
        split = len(Factors._fields)
        return cls(Census(*census.tolist()), float(fitted), Factors(*arrays[:split]), Layers(*arrays[split:]))


def current_crowd(collection: Collection) -> Crowd | None:
    """The latest model. There is none while readers are too few, or until a server's first fit is done."""
    if collection.revisions.user_count < FEW:
        return None
    census, models = crowd.census(collection.database), collection.caches.models
    if not census.feedback:
        return None
    if NAME not in models:
        models.setdefault(NAME, _stored(collection))
    if _is_due(collection, census):
        collection.background.run(Job(JobKind.REFIT_COLLABORATIVE), lambda: _refit(collection, census))
    model: Crowd | None = models[NAME]
    return model


def _stored(collection: Collection) -> Crowd | None:
    packed = crowd.load_model(collection.database, _basis(collection.settings))
    return Crowd.unpack(packed) if packed else None


def _is_due(collection: Collection, census: Census) -> bool:
    model: Crowd | None = collection.caches.models[NAME]
    if model is None or census.users < model.census.users:
        return True
    change = abs(census.feedback - model.census.feedback)
    overdue = collection.background.deferring and time.time() - model.fitted > SERVED_SECONDS
    return change > 0 and (overdue or change >= collection.settings.refit_growth * model.census.feedback)


def _refit(collection: Collection, census: Census) -> None:
    held, stored = collection.caches.models[NAME], _stored(collection)
    if stored and (held is None or stored.fitted > held.fitted):
        collection.caches.models[NAME] = stored
    if not _is_due(collection, census):  # another process has fitted it, or it was asked for while the last fit ran
        return
    database, settings = collection.database, collection.settings
    members = crowd.members(database)
    subjects = crowd.subjects(database, {item for member in members for item in member.items})
    factors = fit_factors(members, subjects, settings.community_factors)
    model = Crowd(census, time.time(), factors, fit_layers(members, subjects, settings.open_weight))
    collection.caches.models[NAME] = model
    if census.feedback >= WORTH_KEEPING:
        crowd.save_model(database, _basis(settings), model.pack())


def _basis(settings: Settings) -> str:
    return digest(VERSION, settings.community_factors, settings.open_weight)
