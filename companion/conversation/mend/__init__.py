"""Correcting a game: its log, an earlier move, its figures and its details."""
