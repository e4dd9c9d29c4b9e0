"""Playing a game: the table, plans and undo, and the base classes of all places that show an open game."""
