"""Reads and writes the user's files: games, boxes, backups and the list of saved games."""
