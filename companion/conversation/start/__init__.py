"""Starting: the home page, a new game's players, and letting phones join."""
