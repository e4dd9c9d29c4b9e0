"""Fest Season's own pages: the tracker, the scorepad and the scores."""
