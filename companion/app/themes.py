"""The app's two themes. Everything is coloured by role, so Textual's own themes work too."""

from textual.theme import Theme

DARK = Theme(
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
LIGHT = Theme(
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
