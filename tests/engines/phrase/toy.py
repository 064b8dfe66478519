"""Tiny texts and models. Words are linked through a dictionary, so no aligner has a say."""

import numpy as np

from dubeditor.engines.phrase.analysers import Forms
from dubeditor.engines.phrase.decoder import Decoder
from dubeditor.engines.phrase.factors import Factor
from dubeditor.engines.phrase.language_model import BEGINNING, advance
from dubeditor.engines.phrase.learning import Learner
from dubeditor.engines.phrase.system import Feature
from dubeditor.engines.phrase.text import END, Text


def text_of(lines, analyser=None):
    return Text.of(lines, analyser or Forms(), lambda done: None)


def logs_of(model, words):
    """Of each word of a line, and of its end."""
    state, logs = BEGINNING, []
    for word in (*words, END):
        log, state = advance(model, state, word)
        logs.append(log)
    return logs


def parts_of(system, pairs, dictionary, more=(), analyser=None):
    source = text_of([pair[0] for pair in pairs], analyser)
    target = text_of([*(pair[1] for pair in pairs), *more], analyser)
    links = [
        (s, t)
        for line in range(len(pairs))
        for s, word in _words(source, line)
        for t, translation in _words(target, line)
        if translation in dictionary[word].split()
    ]
    return Learner(source, target, np.array(links, np.int32)).parts(system)


def weights_of(system):
    return np.array([system.first_weights.get(feature, 0.0) for feature in Feature])


def decoder_of(system, parts):
    """A vowel is a syllable."""
    return Decoder(parts, system, weights_of(system), syllables)


def syllables(text):
    return sum(letter in "aeiouy" for letter in text)


def _words(text, line):
    forms = text.factor(Factor.FORM)
    places = range(text.starts[line], text.starts[line + 1])
    return [(at, text.symbols[Factor.FORM][forms[at]]) for at in places]
