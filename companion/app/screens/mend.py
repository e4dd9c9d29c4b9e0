"""Changing or inserting one earlier move, on the table as it was then."""

from companion.app.screens.moves import MovesScreen


class MendScreen(MovesScreen):
    GUIDE = (
        "This is the table just before the move. Change the move's form, or type another move. Before anything is"
        " saved you see what will differ on the table now, and which later moves no longer fit. Ctrl+Z takes it back."
    )
    KEYS = {"pick": "1", "form": "1", "another": "2", "text": "3"}
    HINTS = {"what instead": "or type the move"}
