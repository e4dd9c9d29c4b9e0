"""The Textual app."""

import os

# Textual reads this as it is imported. With the kitty keyboard protocol on, iTerm2 reports Caps Lock as the
# letter A, and dead keys lose their accents.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
