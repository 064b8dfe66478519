"""Names and terms that a show always translates the same way."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Term:
    source: str
    target: str
    note: str = ""
