"""An edit that makes no sense for its line."""

from dubeditor.errors import DubError


class RefusedError(DubError):
    """Nothing was changed, and so nothing is lost, unlike when a change cannot be stored."""
