"""The play log: the history, people, statistics and backups."""
