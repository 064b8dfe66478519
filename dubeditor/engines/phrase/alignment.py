"""Which words of a pair translate each other: eflomal's two directions, joined."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
lazy from eflomal import Aligner

from dubeditor.engines.phrase.arrays import Ints
from dubeditor.engines.phrase.factors import Factor
from dubeditor.engines.phrase.text import Text

Link = tuple[int, int]

_STEM = 5  # letters; so that the forms of a word pool their evidence
_NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


def align(source: Text, target: Text) -> Ints:
    """→ (links, 2): tokens of the whole source and target, in the source's order"""
    aligner = Aligner(n_samplers=2, source_prefix_len=_STEM, target_prefix_len=_STEM)
    with TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("forward", "backward")]
        aligner.align(_lines(source), _lines(target), *map(str, files))
        forward, backward = (map(_links, file.read_text("ascii").splitlines()) for file in files)
        lines = zip(source.starts[:-1], target.starts[:-1], forward, backward, strict=True)
        return np.concatenate(
            [
                np.array(sorted(symmetrised(*both)), int).reshape(-1, 2) + np.array([s, t])
                for s, t, *both in lines
            ],
            dtype=np.int32,
        )


def symmetrised(forward: set[Link], backward: set[Link]) -> set[Link]:
    """Koehn's grow-diag-final-and."""
    links, doubtful = forward & backward, sorted(forward ^ backward)
    sources, targets = {s for s, _ in links}, {t for _, t in links}

    def add(link: Link) -> None:
        links.add(link)
        sources.add(link[0])
        targets.add(link[1])

    size = -1
    while size < (size := len(links)):
        for s, t in doubtful:
            free = s not in sources or t not in targets
            if free and any((s + ds, t + dt) in links for ds, dt in _NEIGHBOURS):
                add((s, t))
    for s, t in doubtful:
        if s not in sources and t not in targets:
            add((s, t))
    return links


def _lines(text: Text) -> Iterator[str]:
    forms, words = text.symbols[Factor.FORM], text.factor(Factor.FORM)
    for start, end in pairwise(text.starts.tolist()):
        yield " ".join(forms[word] for word in words[start:end].tolist()) + "\n"


def _links(line: str) -> set[Link]:
    return {(int(s), int(t)) for s, t in (link.split("-") for link in line.split())}
