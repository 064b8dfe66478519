"""Read a further file for a project that exists."""

from dataclasses import replace
from fractions import Fraction

from dubeditor.formats.options import ReadOptions
from dubeditor.script.frames import ZERO
from dubeditor.script.settings import Settings


def on_project_clock(options: ReadOptions, settings: Settings) -> ReadOptions:
    """Its timecodes count as the first script's did, unless the user says otherwise."""
    rate = Fraction(settings.frame_rate) if settings.frame_rate else None
    start = None if settings.start_timecode == ZERO else settings.start_timecode
    return replace(
        options,
        frame_rate=options.frame_rate or rate,
        start_timecode=options.start_timecode or start,
    )
