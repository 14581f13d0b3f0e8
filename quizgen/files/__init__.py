"""Reading and writing files: YAML, tables, atomic writes."""
