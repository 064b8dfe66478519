"""Which source words a translation leaves out."""

from collections.abc import Sequence

import numpy as np

from dubeditor.engines.text.rendering import Rendering

# Of the attention that a word has from the plain translation.
_NEGLECTED = 0.6
_BARELY_READ = 0.3  # attention; such a word, like the "do" of a question, is never translated
_PUNCTUATION = ".,;:!?¿¡\"'«»()-–—"


def omissions(words: Sequence[str], renderings: Sequence[Rendering]) -> list[tuple[str, ...]]:
    """For each rendering, judged against the first.

    A word is left out if it was hidden from the model, or if the model hardly looked at it and the
    piece that stood for it is gone. Either sign alone is often wrong.
    """
    plain = renderings[0]
    usual = plain.alignment.sum(0)
    stand_ins = [plain.pieces[at].strip().lower() for at in plain.alignment.argmax(0)]
    bare = [word.strip(_PUNCTUATION) for word in words]

    def left_out(rendering: Rendering) -> tuple[str, ...]:
        neglected = (rendering.alignment.sum(0) < _NEGLECTED * usual) & (usual > _BARELY_READ)
        said = {piece.strip().lower() for piece in rendering.pieces}
        gone = {int(at) for at in np.flatnonzero(neglected) if stand_ins[at] not in said}
        return tuple(bare[at] for at in sorted(gone | rendering.trim.hidden) if bare[at])

    return list(map(left_out, renderings))
