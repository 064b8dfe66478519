"""Keep a translator's pause marks from an engine, which would take them for words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import replace
from dataclasses import dataclass

from dubeditor.engines.engine import Engine
from dubeditor.script.candidate import Request, Result
from dubeditor.script.pause_marks import marked_phrases, without_marks


@dataclass(frozen=True, slots=True)
class UnmarkedEngine:
    """Its candidates still begin with the prefix as it was typed."""

    engine: Engine

    def translate(self, requests: Sequence[Request]) -> Iterator[list[Result]]:
        asked: defaultdict[Request, list[Request]] = defaultdict(list)
        for request in requests:
            asked[_unmarked(request)].append(request)
        for results in self.engine.translate(list(asked)):
            yield [_marked(each, request) for each in results for request in asked[each.request]]


def _unmarked(request: Request) -> Request:
    prefix = without_marks(request.prefix)
    if prefix and prefix != request.prefix and _ends_between_words(request.prefix):
        prefix += " "
    return replace(request, prefix=prefix, like=without_marks(request.like))


def _marked(result: Result, request: Request) -> Result:
    if result.request.prefix == request.prefix:
        return replace(result, request=request)
    typed, told = request.prefix.rstrip(), result.request.prefix.rstrip()
    gap = " " if _ends_between_words(request.prefix) else ""
    endings = ((each, each.text.removeprefix(told)) for each in result.candidates)
    candidates = tuple(
        replace(each, text=f"{typed}{gap}{ending.lstrip() if gap else ending}".rstrip())
        for each, ending in endings
    )
    return replace(result, request=request, candidates=candidates)


def _ends_between_words(prefix: str) -> bool:
    return prefix[-1].isspace() or not marked_phrases(prefix)[-1]
