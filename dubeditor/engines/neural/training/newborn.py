"""A model before training: subwords learnt from the corpus, and random weights."""

import io
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import redirect_stderr
from string import ascii_letters, digits

import torch
from subword_nmt.apply_bpe import BPE
from subword_nmt.learn_bpe import learn_bpe
from torch import nn

from dubeditor.engines.neural.conv.folder import ConvModel, Subwords
from dubeditor.engines.neural.conv.network import ConvNetwork, GatedConvolution
from dubeditor.engines.neural.conv.shape import Shape
from dubeditor.engines.neural.conv.subwords import GOES_ON, SPECIALS, moses_words
from dubeditor.engines.neural.training.batches import Pair
from dubeditor.engines.neural.training.recipe import Recipe

_ALWAYS = ascii_letters + digits  # so that any plain name can be spelt
_RARE = 5  # a piece seen less often is cut further, and a letter seen less often is unknown


def newborn(pairs: Sequence[Pair], recipe: Recipe) -> ConvModel:
    subwords = _learn_subwords(pairs, recipe)
    tokens = len(SPECIALS) + len(subwords.source)
    network = ConvNetwork(Shape(tokens, tokens, countdown=recipe.countdown > 0))
    _initialise(network, recipe)
    return ConvModel(network, subwords)


def _learn_subwords(pairs: Sequence[Pair], recipe: Recipe) -> Subwords:
    """One list of pieces for both languages, with each one's own counts."""
    languages = recipe.source_language, recipe.target_language
    sides = [_words((pair[at] for pair in pairs), code) for at, code in enumerate(languages)]
    words, codes = sides[0] + sides[1], io.StringIO()
    with redirect_stderr(io.StringIO()):  # it draws a progress bar of its own
        entries = (f"{word} {count}" for word, count in words.items())
        learn_bpe(entries, codes, recipe.merges, min_frequency=_RARE, is_dict=True)
    if codes.getvalue().count("\n") < 2:
        codes.write("e s\n")  # subword-nmt cannot read codes without a merge
    letters = {*_ALWAYS, *"".join(word for word, count in words.items() if count >= _RARE)}
    common = [piece for piece, count in _pieces(words, BPE(codes)).most_common() if count >= _RARE]
    pieces = dict.fromkeys([*common, *(c + end for c in sorted(letters) for end in ("", GOES_ON))])
    bpe = BPE(codes, vocab=set(pieces))
    source, target = (_pieces(side, bpe) for side in sides)
    return Subwords(
        {piece: source[piece] for piece in pieces},
        {piece: target[piece] for piece in pieces},
        codes.getvalue(),
        codes.getvalue(),
    )


def _words(texts: Iterable[str], language: str) -> Counter[str]:
    words: Counter[str] = Counter()
    for chunk, count in Counter(chunk for text in texts for chunk in text.split()).items():
        for word in moses_words(chunk, language):
            words[word] += count
    return words


def _pieces(words: Counter[str], bpe: BPE) -> Counter[str]:
    pieces: Counter[str] = Counter()
    for word, count in words.items():
        for piece in bpe.segment_tokens([word]):
            pieces[piece] += count
    return pieces


@torch.no_grad()
def _initialise(network: ConvNetwork, recipe: Recipe) -> None:
    """So that every layer keeps the variance of its input (Gehring et al. 2017, section 3.5)."""
    generator = torch.Generator().manual_seed(recipe.seed)
    convolutions = (each for each in network.modules() if isinstance(each, GatedConvolution))
    gated = [linear for each in convolutions for linear in (each.value, each.gate)]
    for module in network.modules():
        if isinstance(module, nn.Embedding):
            module.weight.normal_(0, 0.1, generator=generator)
        elif isinstance(module, nn.Linear):
            gain = (4 if module in gated else 1) * (1 - recipe.dropout)
            module.weight.normal_(0, math.sqrt(gain / module.in_features), generator=generator)
            module.bias.zero_()
    if countdown := network.decoder.countdown:  # waves, so that near counts start out alike
        states, width = countdown.weight.shape
        angles = torch.arange(states - 1)[:, None] * torch.logspace(0, -2, width // 2)
        countdown.weight[1:] = 0.1 * torch.cat([angles.sin(), angles.cos()], 1)
