"""What the screens of a game's result share."""

from companion.app.screens.kinds import ReadingScreen


class ResultScreen(ReadingScreen):
    KEYS = {"recap": "r", "rematch": "m", "correct": "c", "note": "d", "home": "h"}
