"""Translate script files in one go, without the window."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Protocol

import msgspec

from dubeditor.engines.catalogue import find_model
from dubeditor.engines.choosing import choices
from dubeditor.engines.engine import Device, Engine
from dubeditor.engines.events import Event
from dubeditor.engines.loading import load_engine
from dubeditor.errors import DubError, FileError
from dubeditor.fit.line import Line
from dubeditor.formats.draft import write_atomically
from dubeditor.formats.glossary import read_glossary
from dubeditor.formats.options import ReadOptions
from dubeditor.script.glossary.terms import Glossary
from dubeditor.script.script import Change, Script
from dubeditor.script.settings import EngineSettings, FramingAlphas, Search, Settings
from dubeditor.speech.syllables import Counter
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.analysing import time_by_speech
from dubeditor.workflow.edits.glossary import merge_terms
from dubeditor.workflow.exports.exporting import (
    ALL_FORMATS,
    EXPORT_FORMATS,
    check_export_path,
    check_writable,
    export,
)
from dubeditor.workflow.inputs.opening import SUFFIXES, Inputs, read_script
from dubeditor.workflow.inputs.resuming import Difference, difference, same_lines


class Observer(Protocol):
    def notify(self, message: str) -> None: ...
    def show(self, stage: str, done: int, total: int) -> None: ...
    def report(self, event: Event) -> None: ...


@dataclass(frozen=True, slots=True)
class Options:
    """What the user asked for. None leaves the default, or what a resumed project has."""

    source_language: str
    target_language: str
    model: Sequence[str] | None = None  # several are joined
    search: Search | None = None
    beam: int | None = None
    counter: Counter | None = None
    alpha: float | None = None
    pace: float | None = None
    glossary: Path | None = None

    def settings(self, base: Settings | None = None) -> Settings:
        base = base or Settings(EngineSettings(self.source_language, self.target_language))
        names = tuple(dict.fromkeys(filter(None, self.model or ())))
        engine = replace(
            base.engine,
            model=names[0] if names else base.engine.model,
            joined=names[1:] if names else base.engine.joined,
            search=self.search or base.engine.search,
            beam=self.beam or base.engine.beam,
            counter=self.counter or base.engine.counter,
        )
        if self.alpha is not None:  # it holds for every kind of line
            base = replace(base, alpha=self.alpha, framing_alphas=FramingAlphas(None, None, None))
        return replace(base, engine=engine, pace=self.pace or base.pace)


@dataclass(frozen=True, slots=True)
class Job:
    inputs: Inputs
    output: Path
    in_folder: bool = False  # which is made if it is not there

    @property
    def makes_project(self) -> bool:
        return self.output.suffix.lower() in SUFFIXES["project"]


def plan(
    scripts: Sequence[Path],
    output: str,
    alignment: Path | None,
    translation: Path | None,
    reading: ReadOptions,
    media: Path | None = None,
) -> list[Job]:
    """Which file goes where. In a folder, each keeps its name."""
    if (alignment or translation or media) and len(scripts) > 1:
        companion = "an alignment" if alignment else "a translation" if translation else "media"
        raise DubError(f"{companion} belongs to one script; translate the scripts one at a time")
    inputs = {
        script: Inputs(script, alignment, media, translation=translation, options=reading)
        for script in scripts
    }
    target = Path(output)
    if not (target.is_dir() or output.endswith(("/", os.sep))):
        if len(scripts) == 1:
            return [Job(inputs[scripts[0]], target)]
        if target.exists() or target.suffix.lower() in (*ALL_FORMATS, *SUFFIXES["project"]):
            raise FileError(target, "with several scripts, the output has to be a folder")
    jobs: dict[str, Job] = {}
    for script in inputs:
        name = script.name if script.suffix.lower() in EXPORT_FORMATS else f"{script.stem}.srt"
        if other := jobs.get(name.casefold()):  # as on a disk that ignores letter case
            raise DubError(f"{other.inputs.script} and {script} would both become {other.output}")
        jobs[name.casefold()] = Job(inputs[script], target / name, in_folder=True)
    return list(jobs.values())


def translate(
    jobs: Sequence[Job],
    options: Options,
    device: Device,
    observer: Observer,
    candidates: Path | None = None,
) -> Iterator[tuple[Job, list[Line]]]:
    """Yield each job with its lines once it is written. Refuses what it can before it starts."""
    if options.model:  # a project has to find its models from any working directory
        options = replace(options, model=[find_model(name).name for name in options.model if name])
        choices(options.settings().engine)  # before a resumed project takes them
    if candidates:
        _check_candidates_path(candidates, jobs, options)
    glossary = _read_glossary(options, observer)
    engine_for = cache(lambda settings: load_engine(settings, device, observer.report))
    with ExitStack() as stack:
        adaptations = [stack.enter_context(closing(_open(job, options, observer))) for job in jobs]
        _check_outputs(jobs, adaptations, options)
        for job, adaptation in zip(jobs, adaptations, strict=True):
            if glossary:
                merge_terms(adaptation, glossary)
            for notice in time_by_speech(adaptation, job.inputs.media, observer.show):
                observer.notify(notice)
            _complete(adaptation, engine_for, f"Translating {job.inputs.script}", observer)
            if not job.makes_project:
                export(adaptation, job.output, progress=writing_progress(job.output, observer))
            yield job, list(adaptation.lines.values())
        if candidates:
            lines = [line for adaptation in adaptations for line in adaptation.lines.values()]
            write_atomically(candidates, _candidates_json(lines))


def writing_progress(path: Path, observer: Observer) -> Callable[[float], None]:
    """Only sound and video take long enough to report any."""
    return lambda done: observer.show(f"Writing {path}", round(100 * done), 100)


def _read_glossary(options: Options, observer: Observer) -> Glossary:
    if options.glossary is None:
        return ()
    notices: list[str] = []
    terms = read_glossary(
        options.glossary, options.source_language, options.target_language, notices
    )
    for notice in notices:
        observer.notify(notice)
    return terms


def _open(job: Job, options: Options, observer: Observer) -> Adaptation:
    if job.makes_project and job.output.is_file() and job.output.stat().st_size:
        return _resume(job, options, observer)
    settings = options.settings()
    choices(settings.engine)  # refuses a pair without a model
    script, notices = read_script(job.inputs, settings)
    for notice in notices:
        observer.notify(notice)
    return Adaptation.create(job.output, script) if job.makes_project else Adaptation(script)


def _resume(job: Job, options: Options, observer: Observer) -> Adaptation:
    with ExitStack() as on_error:
        adaptation = on_error.enter_context(closing(Adaptation.open(job.output)))
        if adaptation.project:
            adaptation.project.check_writable()
        given, notices = read_script(job.inputs, options.settings())
        if objection := _objection(adaptation.script, given, job.inputs, options):
            raise FileError(job.output, f"this project {objection}; choose another name")
        adaptation.change_settings("Settings", options.settings(adaptation.settings))
        if job.inputs.translation:
            _add_dubs(adaptation, given)
            for notice in notices:
                observer.notify(notice)
        on_error.pop_all()
    return adaptation


def _add_dubs(adaptation: Adaptation, given: Script) -> None:
    """From the same script, read anew with a translation."""
    dubbed = tuple(
        replace(stored, dub=replace(dub, syllables=adaptation.count_dub(dub.text)))
        for stored, anew in same_lines(adaptation.script, given)
        if stored.dub is None and (dub := anew.dub)
    )
    adaptation.history.do("Import translation", Change(dubbed))


def _objection(stored: Script, given: Script, inputs: Inputs, options: Options) -> str:
    """Why a project is not the work that was asked for."""
    engine = stored.settings.engine
    if options.counter not in (None, engine.counter):
        return f"uses the {engine.counter} counter"
    return {
        Difference.LANGUAGES: f"translates {engine.source_language}→{engine.target_language}",
        Difference.TEXT: f"was made from another script than {inputs.script}",
        Difference.TIMES: f"has other times than {inputs.alignment or inputs.script}",
        None: "",
    }[difference(stored, given)]


def _complete(
    adaptation: Adaptation,
    engine_for: Callable[[EngineSettings], Engine],
    stage: str,
    observer: Observer,
) -> None:
    requests = adaptation.pending_requests()
    if not requests:
        return
    settings = adaptation.settings.engine
    engine = engine_for(settings)
    done = 0
    observer.show(stage, done, len(requests))
    for results in engine.translate(requests):
        adaptation.receive(settings, results)
        done += len(results)
        observer.show(stage, done, len(requests))


def _input_paths(jobs: Sequence[Job], options: Options) -> list[Path]:
    given = (job.inputs for job in jobs)
    paths = [path for i in given for path in (i.script, i.alignment, i.translation, i.media)]
    return [path for path in (*paths, options.glossary) if path]


def _check_outputs(
    jobs: Sequence[Job], adaptations: Sequence[Adaptation], options: Options
) -> None:
    # One job's output must not be another's input either.
    inputs = tuple(map(str, _input_paths(jobs, options)))
    for job, adaptation in zip(jobs, adaptations, strict=True):
        if job.in_folder:
            try:
                job.output.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise FileError(job.output.parent, f"cannot be made ({error.strerror})") from error
        if not job.makes_project:
            check_export_path(job.output, replace(adaptation.settings, inputs=inputs))


def _check_candidates_path(path: Path, jobs: Sequence[Job], options: Options) -> None:
    # The outputs are not there yet, so only names can tell, and many disks ignore letter case.
    if str(path.resolve()).casefold() in (str(job.output.resolve()).casefold() for job in jobs):
        raise FileError(path, "the candidates would overwrite the output")
    folders = {job.output.resolve().parent for job in jobs if job.in_folder}
    check_writable(path, _input_paths(jobs, options), makes_folder=path.resolve().parent in folders)


def _candidates_json(lines: Sequence[Line]) -> bytes:
    return msgspec.json.Encoder().encode_lines(
        {
            "source": line.utterance.source,
            "source_syllables": line.utterance.syllables,
            "budget": line.budget,
            "candidates": line.candidates,
        }
        for line in lines
    )
