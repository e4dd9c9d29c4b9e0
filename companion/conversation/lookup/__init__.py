"""The pages that need no open game: the rule look-up and the one-off calculators."""
