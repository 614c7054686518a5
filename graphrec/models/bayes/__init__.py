"""The naive Bayes profile of Esposito et al. See docs/ranking.md."""
