"""Fest Season's art and screens in the terminal."""
