"""What the commands on a game print, as JSON and as lines of text."""
