"""Guided entry as data: the questions that ask for a move, a sum or a row of the box."""
