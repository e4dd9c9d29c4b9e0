"""The places that a device can be at. Each gives a headline, a board and a question, and takes the answers."""
