"""What every game shares: moves, notation, the box, receipts and replay. It knows no game."""
