import itertools

import pytest
import torch

from dubeditor.engines.neural.architectures import load_model
from dubeditor.engines.neural.beam import Query, beam_search
from dubeditor.engines.neural.output import Output
from dubeditor.engines.neural.precision import Backend, Precision
from dubeditor.speech.languages import language
from tests.engines.oracle import oracle_for

WORDS = [5, 6, 7]


@pytest.fixture(scope="module")
def tiny(marian):
    folder = marian()
    backend = Backend(torch.device("cpu"), Precision.FLOAT32)
    return folder, load_model(folder, backend, language("en"), language("de"))


def search(model, queries, words=WORDS):
    found = beam_search(model.network, Output(model.network, words), queries)
    return [{tuple(h.tokens): sum(h.gains) for h in own} for own in found]


@torch.inference_mode()
def test_a_wide_beam_finds_every_line_with_its_true_score(tiny):
    folder, model = tiny
    oracle = oracle_for(folder)
    source, network = model.source_tokens("Where is it?"), model.network
    columns = [*WORDS, network.end]
    expected = {}
    for line in (line for size in (1, 2, 3) for line in itertools.product(WORDS, repeat=size)):
        logits = oracle(torch.tensor([source]), None, torch.tensor([[network.start, *line]])).logits
        steps = logits[0][:, columns].log_softmax(1)
        tokens = (*line, network.end)
        expected[line] = sum(float(steps[at, columns.index(t)]) for at, t in enumerate(tokens))
    assert search(model, [Query(source, 50, 4)])[0] == pytest.approx(expected, abs=1e-4)


def test_a_line_does_not_depend_on_its_batch(tiny):
    _, model = tiny
    texts = {"No.": 3, "We can still get there before the rain.": 8, "Where is it?": 1}
    queries = [Query(model.source_tokens(text), width, len(text)) for text, width in texts.items()]
    for query, found in zip(queries, search(model, queries, range(2, 300)), strict=True):
        assert found == pytest.approx(search(model, [query], range(2, 300))[0], abs=1e-3)


def test_required_phrases_are_in_every_line(tiny):
    _, model = tiny
    source = model.source_tokens("Where is it?")
    queries = [Query(source, 6, 9, required=[[40, 41], [77]]), Query(source, 6, 9)]
    forced, free = search(model, queries, range(2, 300))
    assert forced
    assert all((40, 41) in itertools.pairwise(line) and 77 in line for line in forced)
    assert not any((40, 41) in itertools.pairwise(line) for line in free)


def test_a_prefix_is_followed_and_a_banned_phrase_never_written(tiny):
    _, model = tiny
    query = Query(model.source_tokens("Where?"), 60, 5, prefix=[[7], [5, 6]], banned=[[5, 5]])
    lines = (line for size in (2, 3, 4) for line in itertools.product(WORDS, repeat=size))
    allowed = {
        line
        for line in lines
        if line[:2] in ((7, 5), (7, 6)) and (5, 5) not in itertools.pairwise(line)
    }
    assert search(model, [query])[0].keys() == allowed
