"""The screens. `page.py` draws any page of blocks, and the other files add to it."""
