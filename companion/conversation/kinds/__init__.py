"""The kinds of place, each built on the one before.

`Place` runs tasks, `FilePlace` follows and saves a game, and `GamePlace` enters moves. On that stand `MovesPlace` for
menus and typed moves, `GridPlace` for cells, and `ResultPlace`.
"""
