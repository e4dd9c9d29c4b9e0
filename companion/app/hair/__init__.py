"""Hair Band's art and screens in the terminal."""
