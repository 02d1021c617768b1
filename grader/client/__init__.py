"""Handing work in to a course's server, from a terminal or a notebook."""
