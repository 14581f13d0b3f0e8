"""Self-testing: one engine and one history behind the terminal and the site."""
