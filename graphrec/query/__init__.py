"""The expression language, and the words that it compares. Nothing here reads the graph."""
