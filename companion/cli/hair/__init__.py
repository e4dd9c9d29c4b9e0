"""Hair Band's commands and reports."""
