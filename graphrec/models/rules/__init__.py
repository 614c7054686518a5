"""Readable rules of what a reader likes, induced or written. See docs/ranking.md."""
