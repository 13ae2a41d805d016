"""Which pages are checkouts, and which of their links lead to terms."""
