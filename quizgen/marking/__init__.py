"""Problems as plain data, reading typed answers, and marks."""
