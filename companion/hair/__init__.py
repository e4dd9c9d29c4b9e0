"""The rules of Hair Band."""
