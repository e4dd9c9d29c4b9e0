"""Hair Band's guided entry: its menus, and the answers on offer."""
