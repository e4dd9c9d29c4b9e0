"""Guided entry as data: steps, the move form, value pickers and box questions. It knows neither game."""
