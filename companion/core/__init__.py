"""What both games share: notation, the box, receipts, replay and guided entry. No game, no I/O."""
