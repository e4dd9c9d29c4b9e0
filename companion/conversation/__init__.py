"""All that happens between a person and a game, for any front end. Start at `device.py` and `page.py`."""
