"""Text in and out: quoting, matching names, checking what users type, and English."""
