"""The app's text styles and its two themes. Everything is coloured by role, so Textual's own themes work too."""

from collections.abc import Mapping, Sequence

from textual.theme import Theme

from companion.core.setup import SHADES
from companion.games import GAMES

DIM = "$foreground 62%"
FAINT = "$foreground 30%"
KEY = "bold $text-accent"
GOOD = "bold $text-success"
WARN = "bold $text-warning"
BAD = "bold $text-error"
MARKED = "bold reverse $text-primary"
HUES = ("primary", "accent", "warning", "success", "secondary", "error")
_MOODS = {"between": "secondary", "won": "success", "past": "warning"}

DARK_THEME = Theme(
    name="backstage",
    primary="#22c5e8",
    secondary="#a86bff",
    accent="#ff4fa3",
    success="#3ddc84",
    warning="#ffb627",
    error="#ff5a52",
    foreground="#ece8f4",
    background="#120f1c",
    surface="#1c1829",
    panel="#2d2742",
    dark=True,
)
LIGHT_THEME = Theme(
    name="daylight",
    primary="#0a8fb0",
    secondary="#8a4be0",
    accent="#e0287f",
    success="#179a55",
    warning="#d98a00",
    error="#d6362e",
    foreground="#241f31",
    background="#fbf8f2",
    surface="#f0ebe1",
    panel="#e0d9cb",
    dark=False,
)


def colour_of(mood: str) -> str:
    """Return the theme colour for `mood`, which is a game's key such as "fest" or a headline's mood such as "won"."""
    return f"$text-{GAMES[mood].look.colour if mood in GAMES else _MOODS.get(mood, 'primary')}"


def hue(number: int) -> str:
    """Return a theme colour for the genre or category with this index. The colours repeat after six."""
    return f"$text-{HUES[number % len(HUES)]}"


def seat_hue(seat: int) -> str:
    """Return the CSS variable for the colour of a player's pieces. Its value depends on the game being shown."""
    return f"$seat-{seat}"


def seat_variables(variables: Mapping[str, str], colours: Sequence[str], *, is_dark: bool) -> dict[str, str]:
    """Return a CSS variable for each seat: the colour of its pieces, or else one of the theme's."""
    seats = {f"seat-{seat}": variables[f"text-{role}"] for seat, role in enumerate(HUES)}
    return seats | {f"seat-{seat}": SHADES[colour][0 if is_dark else 1] for seat, colour in enumerate(colours)}
