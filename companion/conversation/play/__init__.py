"""Playing: entering moves, planning them and taking them back."""
