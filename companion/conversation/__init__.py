"""The user interface's logic, shared by the terminal app and the phones. Start at `device.py` and `page.py`."""
