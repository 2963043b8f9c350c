"""The code behind the course. docs/architecture.md is the map."""
