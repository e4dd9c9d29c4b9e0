"""The app's screens. `PageScreen` in `page.py` draws any page of blocks, and most others are its subclasses."""
