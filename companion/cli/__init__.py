"""The command line. Commands import what they need when they run, so that a one-off sum starts quickly."""
