"""Forms as data: the questions that ask for a move, a calculator's inputs or a row of the box."""
