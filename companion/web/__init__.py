"""The web page for phones, and its server. Like the app, it draws pages and passes on the replies."""
