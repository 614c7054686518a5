"""Replays readers' past feedback, to fit the signals' weights and to tell how well they predict."""
