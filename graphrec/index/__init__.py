"""The candidate index: a rough copy of every item, small enough to search and score by the thousand."""
