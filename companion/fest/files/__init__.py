"""Fest Season's score sheets, and sums that read a saved game."""
