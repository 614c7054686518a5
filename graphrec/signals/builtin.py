"""The signals that graphrec comes with, in the order in which their toggles are shown."""

from graphrec.signals import bayes, community, context, expansion, fresh, profile, rules, similar, trending

SIGNALS = (
    profile.Profile(),
    expansion.Expansion(),
    context.Context(),
    bayes.Bayes(),
    rules.Rules(),
    similar.Similar(),
    community.Community(),
    trending.Trending(),
    fresh.Fresh(),
)
