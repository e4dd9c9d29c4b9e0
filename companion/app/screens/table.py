"""The table: a game in which every move is entered."""

from companion.app.screens.frame import command_key
from companion.app.screens.moves import MovesScreen


class TableScreen(MovesScreen):
    GUIDE = (
        "The foot of the screen asks what happens next, and offers only what is legal. Press an option's key, use the"
        " arrows and Enter, or click. Or just type the move: any word may be cut short, Tab completes it, and the"
        " receipt shows before you press Enter. » marks what to do with the cardboard. Put ! in front of a move that"
        " the rules refuse, if the table says otherwise. Every move is saved at once. “What if…” works out a"
        " move for any player and books nothing."
    )
    KEYS = {"together": "&", "plan": "*", "book_plan": "=", "lacking": "#"}
    BINDINGS = [
        command_key("ctrl+s", "scores", "Score", "The running score, or the win check as it stands"),
        command_key("ctrl+r", "amend", "Amend", "Open the last turn's form, to correct it"),
        command_key("ctrl+t", "match", "Match", "Match the table: correct anything that the app tracks"),
    ]
