"""Fest Season's commands and reports."""
