"""The study for people: a static site, tables for export, and text for a terminal."""
