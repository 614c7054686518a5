"""A rough copy of every item, small enough to search and score by the thousand. It only ever proposes candidates."""
