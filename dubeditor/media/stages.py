"""The analysis itself, in two parts that can run side by side."""

import time
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from dubeditor.media.cache import CachedFindings
from dubeditor.media.findings import Event, Findings, Progress
lazy from dubeditor.media.detector import likelihoods_of
lazy from dubeditor.media.picture import scan_picture
lazy from dubeditor.media.sound import blocks_of
lazy from dubeditor.media.speech import stretches_of
lazy from dubeditor.media.waveform import Waveform

_PROGRESS_S = 0.2
_WAVEFORM_S = 2  # how often a waveform is shown while it grows


class Part(StrEnum):
    SOUND = "sound"
    PICTURE = "picture"


class _Timer:
    def __init__(self, seconds: float) -> None:
        self._seconds, self._last = seconds, time.monotonic()

    def is_due(self) -> bool:
        if due := time.monotonic() - self._last >= self._seconds:
            self._last = time.monotonic()
        return due


class Stages:
    """A stage whose findings are in the cache is skipped, and its libraries are never loaded."""

    def __init__(
        self, media: Path, part: Part, cache: Path, report: Callable[[Event], None]
    ) -> None:
        self._media, self._part, self._report = media, part, report
        self._cache = CachedFindings(cache, media, part)
        self._findings = self._cache.load()

    def run(self) -> None:
        if self._findings != Findings():
            self._report(self._findings)
        {Part.SOUND: self._listen, Part.PICTURE: self._watch}[self._part]()

    def _listen(self) -> None:
        if (peaks := self._findings.peaks) is None:
            self._keep(replace(self._findings, peaks=(peaks := self._waveform())))
        if self._findings.speech is None:
            # Decoding again costs little, and keeps the detector from holding up the waveform.
            likelihoods = likelihoods_of(blocks_of(self._media, self._begin("Finding speech")))
            self._keep(replace(self._findings, speech=stretches_of(likelihoods, peaks)))

    def _waveform(self) -> bytes:
        waveform, timer = Waveform(), _Timer(_WAVEFORM_S)
        for block in blocks_of(self._media, self._begin("Reading the sound")):
            waveform.add(block)
            if timer.is_due():
                self._report(replace(self._findings, peaks=waveform.peaks))
        return waveform.peaks

    def _watch(self) -> None:
        if self._findings.picture is None:
            picture = scan_picture(self._media, self._begin("Finding shots and faces"))
            self._keep(replace(self._findings, picture=picture))

    def _begin(self, activity: str) -> Callable[[float], None]:
        self._report(Progress(activity, 0))
        timer = _Timer(_PROGRESS_S)
        return lambda done: self._report(Progress(activity, done)) if timer.is_due() else None

    def _keep(self, findings: Findings) -> None:
        self._findings = findings
        self._cache.store(findings)
        self._report(findings)
