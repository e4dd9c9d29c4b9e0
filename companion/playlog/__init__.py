"""The play log: statistics, records, recaps and exports, made from the saved games."""
