"""Klausel on a user's computer: the extension's folder and store packages, the start at login, the self-check."""
