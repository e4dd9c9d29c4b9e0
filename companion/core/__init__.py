"""What both games share: notation, the box, receipts and replay. No game, no I/O."""
