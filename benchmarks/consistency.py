"""Time the glossary and the translation memory on real sentences.

python benchmarks/consistency.py SENTENCES.txt
"""

import re
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from dubeditor.script.cue import Span
from dubeditor.script.glossary.terms import Term, mentions
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.edits.glossary import merge_terms
from dubeditor.workflow.memory.episode import episode_of
from dubeditor.workflow.memory.store import Memory

LINES, TERMS, ENTRIES = 7_000, 2_000, 50_000
TOO_COMMON = 1_000  # words; no glossary lists these


def ms(work: Callable[..., object], *arguments: object) -> float:
    start = process_time()
    work(*arguments)
    return 1000 * (process_time() - start)


def main(path: Path) -> None:
    sentences = list(dict.fromkeys(path.read_text(encoding="utf-8").splitlines()))
    lines = list(islice(cycle(sentences), LINES))
    utterances = [Utterance(n, text, 8, (Span(n, n, n + 1, 8),)) for n, text in enumerate(lines)]
    adaptation = Adaptation(Script(Settings(EngineSettings("en", "de")), [], utterances))
    print(f"α, no glossary: {ms(adaptation.set_episode_alpha, 0.4):.0f} ms")
    words = Counter(re.findall(r"\w+", " ".join(sentences))).most_common(TOO_COMMON + TERMS)
    terms = tuple(Term(word, word[::-1]) for word, _ in words[TOO_COMMON:])
    print(f"New glossary of {len(terms)}: {ms(merge_terms, adaptation, terms):.0f} ms")
    print(f"α with it: {ms(adaptation.set_episode_alpha, 0.5):.0f} ms")
    print(f"One more term: {ms(merge_terms, adaptation, (Term('house', 'Heim'),)):.0f} ms")
    having = sum(bool(mentions(adaptation.settings.glossary, line)) for line in lines)
    print(f"{having} of {LINES} lines have a term")

    with TemporaryDirectory() as folder, closing(Memory(Path(folder, "memory"))) as memory:
        episode = episode_of(adaptation, Path(folder, "episode.dub"))
        pairs = [(f"{text} {n}", text) for n, text in enumerate(islice(cycle(sentences), ENTRIES))]
        print(f"Import of {ENTRIES}: {ms(memory.add, episode.show, 'file', pairs):.0f} ms")
        first, *times = (ms(memory.matches, episode, 0, line) for line in lines[::70])
        print(f"Lookup: first {first:.0f}, median {median(times):.0f}, most {max(times):.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
