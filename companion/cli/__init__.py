"""The command line. `main.py` is the entry point, and `commands.py` imports only the command that is being run."""
