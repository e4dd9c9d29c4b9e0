"""Capitals three lines high, to be read from across the table."""

# Each glyph is five rows of pixels, top to bottom. A row is one hexadecimal number; M, N and W are five pixels wide.
_GLYPHS = {
    **{"A": "2 5 7 5 5", "B": "6 5 6 5 6", "C": "3 4 4 4 3", "D": "6 5 5 5 6", "E": "7 4 6 4 7", "F": "7 4 6 4 4"},
    **{"G": "3 4 5 5 3", "H": "5 5 7 5 5", "I": "7 2 2 2 7", "J": "1 1 1 5 2", "K": "5 5 6 5 5", "L": "4 4 4 4 7"},
    **{"M": "11 1b 15 11 11", "N": "11 19 15 13 11", "O": "2 5 5 5 2", "P": "6 5 6 4 4", "Q": "2 5 5 6 3"},
    **{"R": "6 5 6 5 5", "S": "3 4 2 1 6", "T": "7 2 2 2 2", "U": "5 5 5 5 7", "V": "5 5 5 5 2"},
    **{"W": "11 11 15 1b 11", "X": "5 5 2 5 5", "Y": "5 5 2 2 2", "Z": "7 1 2 4 7", " ": "0 0 0 0 0"},
    **{"0": "7 5 5 5 7", "1": "2 6 2 2 7", "2": "7 1 7 4 7", "3": "7 1 3 1 7", "4": "5 5 7 1 1", "5": "7 4 7 1 7"},
    **{"6": "7 4 7 5 7", "7": "7 1 1 1 1", "8": "7 5 7 5 7", "9": "7 5 7 1 7", "–": "0 0 7 0 0", "-": "0 0 7 0 0"},
}
_WIDTHS = {"M": 5, "N": 5, "W": 5, " ": 1}


def letters(words: str) -> list[str] | None:
    """None where a character has no glyph, as in most scripts."""
    if not all(character in _GLYPHS for character in words.upper()):
        return None
    lines = ["", "", ""]
    for character in words.upper():
        rows = [*(int(row, 16) for row in _GLYPHS[character].split()), 0]
        bits = range(_WIDTHS.get(character, 3) - 1, -1, -1)
        for line in range(3):
            upper, lower = rows[2 * line : 2 * line + 2]
            lines[line] += "".join(" ▄▀█"[(upper >> bit & 1) * 2 + (lower >> bit & 1)] for bit in bits) + " "
    return lines
