"""The one exception that a user is meant to read."""


class KikiteError(Exception):
    """A problem that the user can mend. Its message names the cause and is shown without a traceback."""
