"""The submission server. It trusts the course and its own folder, and nothing that is sent to it.

Only `app`, `gate` and `pages` need the `server` extra.
"""
