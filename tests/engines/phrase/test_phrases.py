from itertools import combinations, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from dubeditor.engines.phrase.alignment import symmetrised
from dubeditor.engines.phrase.extraction import APART, LONGEST, MONOTONE, SWAP, extract

LINKS = st.sets(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=8)
LINES = st.lists(st.tuples(st.integers(1, 7), st.integers(1, 7), LINKS), min_size=1, max_size=3)


def consistent(sources, targets, links):
    for spans in product(combinations(range(sources + 1), 2), combinations(range(targets + 1), 2)):
        source, target = (range(*span) for span in spans)
        inside = {(s in source, t in target) for s, t in links} - {(False, False)}
        if inside == {(True, True)} and max(len(source), len(target)) <= LONGEST:
            yield source.start, len(source), target.start, len(target)


@given(LINES)
def test_extraction_finds_each_consistent_pair_once(lines):
    starts, links, expected = [(0, 0)], [], []
    for line, (sources, targets, own) in enumerate(lines):
        own, (s0, t0) = {(s, t) for s, t in own if s < sources and t < targets}, starts[-1]
        links += sorted((s0 + s, t0 + t) for s, t in own)
        expected += [
            (line, s0 + s, n, t0 + t, m) for s, n, t, m in consistent(sources, targets, own)
        ]
        starts.append((s0 + sources, t0 + targets))
    found = extract(np.array(links, np.int32).reshape(-1, 2), *np.array(starts).T.copy())
    fields = ["line", "source", "source_length", "target", "target_length"]
    assert sorted(found[fields].tolist()) == sorted(expected)


def test_an_occurrence_knows_how_it_lies():
    starts = np.array([0, 4])
    found = extract(np.array([(0, 0), (1, 2), (2, 1), (3, 3)], np.int32), starts, starts)
    lies = found[["source", "after_last", "before_next"]][found["source_length"] == 1]
    assert lies.tolist() == [
        (0, MONOTONE, APART),
        (1, SWAP, APART),
        (2, APART, SWAP),
        (3, APART, MONOTONE),
    ]


def test_symmetrising_grows_from_the_agreed_links():
    agreed = {(2, 2), (5, 5)}
    chain = {(1, 2), (0, 2)}  # the second is reached only through the first
    far_and_half_linked, far_and_free = (8, 5), (9, 9)
    forward, backward = agreed | chain | {far_and_half_linked}, agreed | {far_and_free, (6, 6)}
    assert symmetrised(forward, backward) == agreed | chain | {(6, 6), far_and_free}


def test_symmetrising_adds_no_link_between_linked_words():
    agreed = {(0, 0), (1, 1)}
    assert symmetrised(agreed | {(0, 1)}, agreed) == agreed


@given(LINKS, LINKS)
def test_symmetrising_leaves_no_proposed_pair_of_words_unlinked(forward, backward):
    links = symmetrised(forward, backward)
    assert forward & backward <= links <= forward | backward
    assert links == symmetrised(backward, forward)
    for s, t in forward | backward:
        assert any(s == other[0] or t == other[1] for other in links)
