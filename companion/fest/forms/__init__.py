"""Fest Season's guided entry: its menus, the answers on offer, and the scorepad's cells."""
