"""Subscribing to feeds, refreshing them politely, and telling which stored item each entry is."""
