from contextlib import closing
from unittest.mock import Mock

from dubeditor.engines.engine import Device
from dubeditor.script.candidate import Candidate, Result
from dubeditor.workflow import translating
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.inputs.opening import Inputs
from dubeditor.workflow.translating import Job, Options, translate

SRT = "1\n00:00:01,000 --> 00:00:02,000\n{}\n\n2\n00:00:05,000 --> 00:00:06,000\n{}\n"


class Parrot:
    def translate(self, requests):
        yield [Result(each, (Candidate(each.text, each.budget, -1.0),)) for each in requests]


def test_a_resumed_project_takes_a_translation_around_a_persons_text(tmp_path, monkeypatch):
    monkeypatch.setattr(translating, "load_engine", lambda *_: Parrot())
    english, german, project = (tmp_path / name for name in ("en.srt", "de.srt", "pilot.dub"))
    english.write_text(SRT.format("Hello.", "Good night."))
    german.write_text(SRT.format("Hallo.", "Gute Nacht."))

    def texts_after(inputs):
        ((_, lines),) = translate([Job(inputs, project)], Options("en", "de"), Device.CPU, Mock())
        return [line.text for line in lines]

    assert texts_after(Inputs(english)) == ["Hello.", "Good night."]
    with closing(Adaptation.open(project)) as adaptation:
        adaptation.type_dub(1, "Moin.")
    assert texts_after(Inputs(english, translation=german)) == ["Moin.", "Gute Nacht."]
