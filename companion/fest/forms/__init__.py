"""Fest Season's forms: its menus, the answers that they offer, and the scorepad's cells."""
