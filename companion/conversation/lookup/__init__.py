"""What needs no game: the rule look-up and the one-off sums."""
