"""Helpers for text: quoting, matching names, checking what users type, dates and English."""
