"""Figures that are not the rulebook's are worked by hand from examples/hair-box.toml."""
