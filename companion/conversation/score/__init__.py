"""The end of a game: its result and its recap."""
