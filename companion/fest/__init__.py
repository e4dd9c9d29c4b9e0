"""The rules of Fest Season."""
