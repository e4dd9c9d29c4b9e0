"""Table Companion: an unofficial bookkeeper for Fest Season and Hair Band. No Python name in it is public."""
