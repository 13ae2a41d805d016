"""The local server: a JSON API for the extension, and a start page for people."""
