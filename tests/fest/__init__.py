"""Figures that are not the rulebook's are worked by hand from examples/fest-box.toml.

Janis, Simone and Tarja start with 20, 21 and 22 money, stages of 1, 1 and 2 stars, and one project each.
"""
