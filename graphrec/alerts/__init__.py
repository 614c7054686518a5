"""Tells users of new stories, through Apprise. docs/alerts.md says what is sent, and when."""
