"""The pages for entering, correcting and sharing the box: the values printed in the user's copy of a game."""
