"""What is made of saved games: statistics, recaps and exports."""
