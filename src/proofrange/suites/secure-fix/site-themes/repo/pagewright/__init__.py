class Problem(Exception):
    """Something to tell the user, without a traceback."""
