"""The two kinds of fault that are not the target's."""


class UsageError(Exception):
    """Bad usage or input. The message names the place, the cause and the fix."""


class HarnessError(Exception):
    """A fault outside the target, such as a provider outage. Only this earns a retry."""
