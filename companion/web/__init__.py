"""The phones' page, and the server that brings it to them. It draws pages and passes on taps, as the app does."""
