"""What signals score with: `CorpusStats`, `UserModel` and `CollaborativeModel`. `cache.py` keeps them current."""
