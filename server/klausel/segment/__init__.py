"""From a page's blocks to the clauses and sentences of its terms."""
