"""The box: answering, correcting and sharing its printed values."""
