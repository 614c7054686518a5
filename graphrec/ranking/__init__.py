"""From candidates, through signals, to a list with reasons. Start at `pipeline.py`."""
