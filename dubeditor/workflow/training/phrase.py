"""From a studio's archive to a phrase-based model's folder."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from dubeditor.engines.extra import check_phrase_extra
from dubeditor.engines.phrase.factors import Reading
from dubeditor.errors import FileError
from dubeditor.formats.conllu import Word
from dubeditor.formats.tmx import Pair
from dubeditor.speech.languages import language
from dubeditor.workflow.corpus.files import find_parts
from dubeditor.workflow.corpus.monolingual import read_monolingual
from dubeditor.workflow.corpus.pairs import read_corpus
from dubeditor.workflow.corpus.treebanks import Sentences, read_treebanks
from dubeditor.workflow.corpus.tuning import hold_out_dialogue, set_apart
from dubeditor.workflow.training.conv import Follower, base_languages, noticing
lazy from dubeditor.engines.phrase.analysers import best_analyser
lazy from dubeditor.engines.phrase.arpa import read_arpa, write_arpa
lazy from dubeditor.engines.phrase.folder import check_free, write_model
lazy from dubeditor.engines.phrase.model import PhraseModel
lazy from dubeditor.engines.phrase.system import MODELS
lazy from dubeditor.engines.phrase.training import Side, train

_APERTIUM_PAIRS = {"sv": "apertium-swe-dan", "da": "apertium-swe-dan"}


@dataclass(frozen=True, slots=True)
class Material:
    """What a model is trained from."""

    source_language: str
    target_language: str
    corpus: Sequence[Path]
    dev: Sequence[Path] = ()
    mono: Sequence[Path] = ()
    conllu: Sequence[Path] = ()
    form_model: Path | None = None  # an ARPA file


def train_phrase(material: Material, folder: Path, follower: Follower, arpa: bool = False) -> None:
    """With `arpa`, the folder also gets its language models as ARPA files."""
    check_phrase_extra(training=True)
    languages = base_languages(material.source_language, material.target_language)
    check_free(folder)
    _check_writable(folder)
    if material.form_model and not material.form_model.is_file():
        raise FileError(material.form_model, "no such file")
    follower.show("Reading the corpus", 0, 0)
    with noticing(follower) as notices:
        pairs, development, more = _read(material, notices)
        treebanks = read_treebanks(material.conllu, pairs, languages, notices)
    follower.notify(
        f"Lines: {len(pairs):,} pairs to learn from, {len(development):,} to tune on, "
        f"{len(more):,} more in {language(languages[1]).name}"
    )
    source, target = (_side(code, treebanks.pop(code), follower) for code in languages)
    form_model = partial(read_arpa, material.form_model) if material.form_model else None
    model = train(pairs, more, development, source, target, follower.show, form_model)
    follower.show("Writing the model", 0, 0)
    write_model(folder, model)
    if arpa:
        _write_arpa_files(folder, model)


def _check_writable(folder: Path) -> None:
    nearest = next(filter(Path.exists, folder.resolve().parents))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise FileError(folder, f"no folder can be made in {nearest}")


def _read(material: Material, notices: list[str]) -> tuple[list[Pair], list[Pair], list[str]]:
    """Pairs to learn from, pairs to tune on, and further lines in the target language."""
    languages = material.source_language, material.target_language
    pairs = read_corpus(material.corpus, *languages, notices)
    if material.dev:
        given = read_corpus(material.dev, *languages, notices)
        pairs, development = set_apart(pairs, given)
        if len(development) < len(given):
            notices.append(f"Tuning on a sample of the {len(given):,} development lines")
    else:
        pairs, development = hold_out_dialogue(pairs)
    parts = find_parts([*material.corpus, *material.dev], *languages, [])
    paired = [file for part in parts for file in part.files]
    return pairs, development, read_monolingual(material.mono, *languages, paired, notices)


def _side(code: str, sentences: Sentences, follower: Follower) -> Side:
    read = cache(_with_reading)
    analyser = best_analyser(code, [list(map(read, words)) for words in sentences])
    name = language(code).name
    if analyser.has_tags:
        follower.notify(f"{name} is analysed with {analyser.name}.")
    else:
        pair = _APERTIUM_PAIRS.get(code, f"an Apertium pair with a Constraint Grammar for {name}")
        follower.notify(
            f"{name} has no full analyser, so it gets {analyser.name}. For parts of speech and "
            f"morphology, install apertium, cg3 and {pair}, or give `dubeditor train phrase` "
            "a treebank with --conllu."
        )
    return Side(code, analyser)


def _with_reading(word: Word) -> tuple[str, Reading]:
    # A language model's symbols have no spaces.
    tags = ["_".join(tag.split()) for tag in (word.pos or "X", *word.features)]
    return word.form, Reading((word.lemma or word.form).lower(), tags[0], ".".join(tags))


def _write_arpa_files(folder: Path, model: PhraseModel) -> None:
    for feature, records in model.parts.language_models.items():
        symbols = model.parts.target.symbols[MODELS[feature][0]]
        write_arpa(folder / f"{feature.name.lower()}.arpa", records, symbols)
