"""A test set: a source read as `translate` reads it, and translations laid beside its lines.

Unlike in a corpus, a line keeps its place where a translation has nothing for it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.evaluation.scorecard import Text
from dubeditor.formats.options import ReadOptions
from dubeditor.formats.reading import Reading
from dubeditor.formats.subtitles import txt
from dubeditor.script.cue_text.building import build_utterances, invent_times
from dubeditor.script.cue_text.dubbing import dubbed_lines
from dubeditor.script.script import Script
from dubeditor.script.settings import Settings
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import syllable_counter
from dubeditor.workflow.corpus.files import is_plain
from dubeditor.workflow.corpus.lines import read_lines
from dubeditor.workflow.inputs.importing import imported_dubs
from dubeditor.workflow.inputs.opening import Inputs, read_script, read_translation

_Lines = Mapping[int, str]  # by utterance id


class EvaluationSet:
    """Two text files are compared as they are written, and scripts by what is spoken."""

    def __init__(
        self, source: Path, reference: Path, settings: Settings, notices: list[str]
    ) -> None:
        self._path, self._notices = source, notices
        self._as_written = is_plain(source) and is_plain(reference)
        if is_plain(source):
            self._lines = read_lines(source, settings.engine.source_language, notices)
            self.script = _plain_script(source, self._lines, settings)
            self._rows = _rows(self.script)
        else:
            read, remarks = read_script(Inputs(source), settings)
            notices += remarks
            undubbed = [replace(each, dub=None) for each in read.utterances.values()]
            self.script = Script(read.settings, read.cues, undubbed)
            self._lines = [each.source for each in undubbed]
            self._rows = {each.id: row for row, each in enumerate(undubbed)}
        if not self._rows:
            raise FileError(source, "nothing in it is spoken")
        written, spoken = self._read(reference, may_end_untranslated=False)
        self._scored = [key for key in self._rows if spoken.get(key)]
        if not self._scored:
            raise FileError(reference, f"it translates no line of {source}")
        if (lines := _filled(self._lines)) > len(self._scored):
            left_out = f"{lines - len(self._scored)} of {lines} lines are not scored"
            notices.append(f"{source.name}: {left_out}, as they have no speech or no reference")
        self.reference = self._text(written, spoken)
        sources = {key: each.source for key, each in self.script.utterances.items()}
        self.source = self._text(self._by_id(self._lines), sources)

    def from_file(self, path: Path) -> Text:
        return self._text(*self._read(path, may_end_untranslated=True))

    def from_dubs(self, dubs: _Lines) -> Text:
        """As `translate` writes them."""
        lines = self._by_id(dubbed_lines(self.script, dubs)) if self._as_written else dubs
        return self._text({key: lines[key] for key in dubs if dubs[key]}, dubs)

    def _text(self, written: _Lines, spoken: _Lines) -> Text:
        sides = written if self._as_written else spoken, spoken
        return Text(*([side.get(key, "") for key in self._scored] for side in sides))

    def _by_id(self, lines: Sequence[str]) -> _Lines:
        return {key: lines[row] for key, row in self._rows.items() if row < len(lines)}

    def _read(self, path: Path, may_end_untranslated: bool) -> tuple[_Lines, _Lines]:
        """A translation as it is written, and as it is spoken."""
        settings = self.script.settings
        if not is_plain(path):
            cues, notices = read_translation(path, settings)
            dubbed, remarks = imported_dubs(self.script, cues)
            if remarks and not dubbed:
                raise FileError(path, remarks[0])
            self._notices += [*notices, *(f"{path.name}: {remark}" for remark in remarks)]
            dubs = {each.id: each.dub.text for each in dubbed if each.dub}
            return dubs, dubs
        target = settings.engine.target_language
        lines = self._facing(path, read_lines(path, target, self._notices), may_end_untranslated)
        engine = replace(settings.engine, source_language=target)
        own = _plain_script(path, lines, Settings(engine))
        spoken = {row: own.utterances[key].source for key, row in _rows(own).items()}
        return self._by_id(lines), {key: spoken.get(row, "") for key, row in self._rows.items()}

    def _facing(self, path: Path, lines: list[str], may_end_untranslated: bool) -> list[str]:
        """Each in the row of its source."""
        sources = self._lines
        if _length(lines) == _length(sources):
            return lines
        if _filled(lines) == _filled(sources):  # only the blank lines between them differ
            filled = filter(None, lines)
            return [source and next(filled) for source in sources]
        if (
            may_end_untranslated
            and len(lines) == len(sources)
            and _length(lines) < _length(sources)
        ):
            return lines
        counts = f"it has {_length(lines)} lines and {self._path} has {_length(sources)}"
        raise FileError(path, f"{counts}; each line must face its source")


def _plain_script(path: Path, lines: Sequence[str], settings: Settings) -> Script:
    engine = settings.engine
    source = language(engine.source_language)
    reading = Reading(path, ReadOptions())
    cues = txt.read("".join(f"{line}\n" for line in lines), reading)
    utterances = build_utterances(cues, source.base, syllable_counter(source.code, engine.counter))
    return Script(settings, *invent_times(cues, utterances))


def _rows(script: Script) -> dict[int, int]:
    """The line of plain text, from 0, that holds each utterance."""
    numbers = list(accumulate(cue.blank_lines[0] + 1 for cue in script.cues))
    return {key: numbers[each.spans[0].cue] - 1 for key, each in script.utterances.items()}


def _filled(lines: Sequence[str]) -> int:
    return sum(map(bool, lines))


def _length(lines: Sequence[str]) -> int:
    """Up to the last line with text."""
    return max(number for number, line in enumerate(lines, 1) if line)
