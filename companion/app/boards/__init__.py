"""Pictures of the books: plain functions from a table and a size to lines of text."""
