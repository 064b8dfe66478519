"""Analyse a project's media in other processes, and time its lines by the speech in it."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from dubeditor.children import Child
from dubeditor.errors import DubError
from dubeditor.media.container import opened
from dubeditor.media.findings import Event, Failure, Findings, Progress
from dubeditor.media.stages import Part, Stages
from dubeditor.media.voices import Voices
from dubeditor.media.voicing import Spans, Voicing
from dubeditor.paths import cache_folder
from dubeditor.script.script import NO_CUE
from dubeditor.script.utterance import Stretch
from dubeditor.workflow.adaptation import Adaptation

Show = Callable[[str, int, int], None]  # a stage, how much of it is done, and how much there is

_SILENCE = Voices(b"", ())


class Analysis:
    """It begins at once. What was found before it is closed stays in the cache.

    Sound and picture each get a process, as the detector never lets go of the interpreter's lock.
    What is found in the picture is held back until the sound is done.
    """

    def __init__(self, media: Path, parts: Iterable[Part] = Part) -> None:
        self._runs = [_Run(media, part) for part in parts]
        self._findings = Findings()
        self._failure: Failure | None = None

    @property
    def finished(self) -> bool:
        return all(run.finished for run in self._runs)

    def events(self, wait: bool = True) -> Iterator[Event]:
        """All of them, or only those that have arrived."""
        for run in self._runs:
            for event in run.events(wait):
                if isinstance(event, Findings):
                    picture = event.picture
                    event = replace(self._findings, picture=picture) if picture else event
                    self._findings = event
                elif isinstance(event, Failure):
                    if event == self._failure:  # a file that cannot be opened fails both
                        continue
                    self._failure = event
                yield event
            if not run.finished:
                return

    def close(self) -> None:
        for run in self._runs:
            run.close()


class _Run:
    """The process for one part."""

    def __init__(self, media: Path, part: Part) -> None:
        self.finished = False
        cache = cache_folder() / "media"
        self._child = Child(f"The analysis of {media.name}", _serve, media, part, cache)
        self._arrived: SimpleQueue[Event | None] = SimpleQueue()  # None after the last
        Thread(target=self._read, daemon=True).start()

    def events(self, wait: bool) -> Iterator[Event]:
        while not self.finished and (wait or not self._arrived.empty()):
            if (event := self._arrived.get()) is None:
                self.finished = True
            else:
                yield event

    def close(self) -> None:
        self.finished = True
        self._child.kill()  # the reader waits for its end, so that a window need not

    def _read(self) -> None:
        try:
            while isinstance(event := self._child.exchange(), Event):
                self._arrived.put(event)
        except DubError as error:
            self._arrived.put(Failure(str(error)))
        self._child.close()
        self._arrived.put(None)


def _serve(pipe: Connection, media: Path, part: Part, cache: Path) -> None:
    # The detector's work comes in crumbs: with its four threads it is ten times slower.
    os.environ["OMP_THREAD_LIMIT"] = "1"
    stages = Stages(media, part, cache, pipe.send)
    with opened(media):  # so that a bad file is refused before any progress is shown
        stages.run()
    pipe.send(None)


class SpeechTimes:
    """Gives lines the times of their speech. Like an engine's answers, these are no edit.

    So the history is left as it is. Undo may bring back a line from before they were known, and
    then it is given them again.
    """

    def __init__(self, adaptation: Adaptation) -> None:
        self._adaptation = adaptation
        self._voices = _SILENCE
        self._stale: set[tuple[Spans, tuple[Stretch, ...]]] = set()  # heard in other media
        self._spans: list[Spans] = []
        self._voicing = Voicing(_SILENCE, ())

    def hear(self, findings: Findings) -> None:
        self._voices, self._spans = Voices(findings.peaks or b"", findings.speech or ()), []

    def forget(self) -> None:
        """The media is replaced, and so are its times. Those that a person set fill their cues."""
        self.hear(Findings())
        for line in self._adaptation.script.utterances.values():
            if not line.fills_cues:
                self._stale.add((line.spans, line.voiced))

    def waiting(self, line_ids: Iterable[int]) -> list[int]:
        """Those of the lines that have only their cues' times, unless these are made up."""
        script = self._adaptation.script
        lines = filter(None, map(script.utterances.get, line_ids))
        waiting = [
            line.id
            for line in lines
            if not line.words
            and line.spans[0].cue != NO_CUE
            and (not line.voiced or (line.spans, line.voiced) in self._stale)
        ]
        return waiting if waiting and script.timed else []

    def apply(self, line_ids: Iterable[int]) -> None:
        adaptation, lines = self._adaptation, self._adaptation.script.utterances
        if self._spans != (spans := [line.spans for line in lines.values()]):
            self._spans, self._voicing = spans, Voicing(self._voices, spans)
        timed = tuple(
            replace(lines[key], voiced=voiced)
            for key in self.waiting(line_ids)
            if (voiced := self._voicing.of(lines[key].spans)) != lines[key].voiced
        )
        if timed:
            adaptation.learn(timed)


def time_by_speech(adaptation: Adaptation, media: Path | None, show: Show) -> list[str]:
    """Wait for the analysis of the sound, and apply it. Returns notices for the user.

    Without `media` it tries the project's own, and makes do with the cues if that fails.
    """
    times, linked = SpeechTimes(adaptation), adaptation.settings.media
    if not (path := media or (linked and Path(linked))):
        return []
    if str(path.resolve()) != linked:
        times.forget()
    if waiting := times.waiting(adaptation.lines):
        try:
            times.hear(findings := _sound_of(path, show))
        except DubError as error:
            if media:
                raise
            return [f"{error}; cue times are used instead"]
    if str(path.resolve()) != linked:
        adaptation.relink(path)
    times.apply(waiting)
    if unheard := sum(not adaptation.script.utterances[key].voiced for key in waiting):
        share = f"{unheard} of {len(adaptation.lines)} lines"
        cause = f"no clear speech found for {share}" if findings.peaks else "it has no sound"
        return [f"{path}: {cause}; cue times are used instead"]
    return []


def _sound_of(media: Path, show: Show) -> Findings:
    findings = Findings()
    with closing(Analysis(media, [Part.SOUND])) as analysis:
        for event in analysis.events():
            match event:
                case Progress(activity, done):
                    show(f"{activity}: {media}", round(100 * done), 100)
                case Failure(message):
                    raise DubError(message)
                case Findings():
                    findings = event
    return findings
