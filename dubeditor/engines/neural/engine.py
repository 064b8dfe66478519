"""Translate requests with a neural network."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from dubeditor.engines.engine import Device
from dubeditor.engines.neural.architectures import load_model
from dubeditor.engines.neural.beam import Hypothesis, Query, beam_search
from dubeditor.engines.neural.output import Output
from dubeditor.engines.neural.precision import fastest_backend
from dubeditor.engines.text.draft import Draft
from dubeditor.engines.text.sentences import Rendering, combine, split_sentences
from dubeditor.engines.text.spelling import in_normal_case
from dubeditor.script.candidate import Request, Result
from dubeditor.script.settings import EngineSettings
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import syllable_counter

PAPER_BEAM = 50
# Source characters × beam width in one batch. More outgrows a processor's cache.
_BATCH = {"cpu": 10_000, "cuda": 400_000, "mps": 100_000}
_SHORTEST = 20  # characters; even "No." takes this much work


class NeuralEngine:
    def __init__(
        self, folder: Path, settings: EngineSettings, device: Device, prompt: str = ""
    ) -> None:
        backend = fastest_backend(device)
        self.device_name = str(backend)
        self._source = language(settings.source_language)
        self._target = language(settings.target_language)
        self._count = syllable_counter(settings.target_language, settings.counter)
        self._model = load_model(folder, backend, self._source, self._target, prompt)
        self._output = Output(self._model.network, self._model.target.text_tokens())
        self._beam = settings.beam or PAPER_BEAM
        self._batch_size = _BATCH[backend.device.type] // self._beam

    def translate(self, requests: Sequence[Request]) -> Iterator[list[Result]]:
        drafts: dict[str, Draft] = {}
        for batch in self._batches(requests):
            sentences = [self._sentences(request.text) for request in batch]
            new = {
                sentence: Draft(sentence, self._source, self._target, self._model.source)
                for own in sentences
                for sentence in own
                if sentence not in drafts
            }
            drafts |= new
            self._search(list(new.values()))
            self._search([draft for draft in new.values() if draft.loses_essentials])
            yield [
                self._result(request, [drafts[sentence] for sentence in own])
                for request, own in zip(batch, sentences, strict=True)
            ]

    def _batches(self, requests: Sequence[Request]) -> Iterator[list[Request]]:
        batch: list[Request] = []
        size = 0
        for request in sorted(requests, key=lambda request: len(request.text)):
            batch.append(request)
            size += max(len(request.text), _SHORTEST)
            if size >= self._batch_size:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _sentences(self, text: str) -> list[str]:
        text = in_normal_case(text, self._source.base, self._model.source.familiarity)
        return split_sentences(text, self._source.base)

    def _search(self, drafts: Sequence[Draft]) -> None:
        if drafts:
            found = beam_search(self._model.network, self._output, list(map(self._query, drafts)))
            for draft, hypotheses in zip(drafts, found, strict=True):
                draft.add(map(self._rendering, hypotheses))

    def _query(self, draft: Draft) -> Query:
        model = self._model
        source = model.source_tokens(draft.text)
        max_length = min(2 * (len(source) - len(model.prompt)) + 6, model.network.max_tokens)
        required = [model.target.encode(essential.text) for essential in draft.essentials]
        return Query(source, self._beam, max_length, required)

    def _rendering(self, hypothesis: Hypothesis) -> Rendering:
        text = self._model.target.decode(hypothesis.tokens)
        tokens = len(hypothesis.tokens) + 1
        return Rendering(text, self._count(text), hypothesis.log_probability, tokens)

    def _result(self, request: Request, drafts: Sequence[Draft]) -> Result:
        renderings = [draft.renderings for draft in drafts]
        if renderings and all(renderings):
            return Result(request, combine(renderings, self._beam))
        failed = next((draft.sentence for draft in drafts if not draft.renderings), request.text)
        return Result(request, (), f"The model gave no usable translation of “{failed}”")
