"""One small blueprint for each subject."""

from graphrec.server.pages import (
    concepts,
    explorer,
    feeds,
    groups,
    inbox,
    items,
    learning,
    login,
    mutes,
    own_data,
    people,
    profile,
    reading,
    search,
    status,
    undo,
    welcome,
)

BLUEPRINTS = [
    module.pages
    for module in (
        concepts,
        explorer,
        feeds,
        groups,
        inbox,
        items,
        learning,
        login,
        mutes,
        own_data,
        people,
        profile,
        reading,
        search,
        status,
        undo,
        welcome,
    )
]
