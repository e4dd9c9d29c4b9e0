"""Hair Band's guided entry: its menus and forms."""
