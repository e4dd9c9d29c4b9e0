"""Hair Band's own pages: the win check and the signing."""
