"""Everything that needs torch: second routes to the keys, and the course's experiments."""
