"""The command line. `main` runs it, and `commands` loads only the module of the command that is named."""
