"""BLEU, chrF and NIST: how much of a reference's wording a translation shares."""

import math
import string
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sacrebleu.metrics.base import Metric as SacreMetric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from dubeditor.evaluation.metric import Floats, Metric

_NIST_ORDERS = 5
_NIST_BETA = math.log(0.5) / math.log(2 / 3) ** 2  # two thirds of the length halves the score
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)

_Ngram = tuple[str, ...]


class _Sacre(Metric):
    """sacreBLEU has no public way to its statistics. These are the calls of its own paired test."""

    def __init__(self, metric: SacreMetric, references: Sequence[str]) -> None:
        self._metric, self._lines = metric, len(references)
        self.signature = str(metric.get_signature())

    def statistics(self, translations: Sequence[str]) -> Floats:
        if len(translations) != self._lines:  # sacreBLEU would drop the surplus
            raise ValueError(f"{len(translations)} translations for {self._lines} references")
        return np.array(self._metric._extract_corpus_statistics(translations, None), float)

    def line_statistics(self, line: int, translation: str) -> list[int]:
        metric = self._metric
        assert metric._ref_cache
        text = metric._preprocess_segment(translation)
        return list(metric._compute_segment_statistics(text, metric._ref_cache[line]))

    def scores(self, totals: Floats) -> Floats:
        rows = totals.astype(int).tolist()
        return np.array([self._metric._compute_score_from_stats(row).score for row in rows])


class Bleu(_Sacre):
    """sacreBLEU's default, from 0 to 100. `language` is a base code, such as "pt"."""

    def __init__(self, references: Sequence[str], language: str = "") -> None:
        # `force` silences a warning about lines that end in " .".
        bleu = BLEU(force=True, tokenize=_tokenizer_name(language), references=[references])
        super().__init__(bleu, references)


class Chrf(_Sacre):
    """sacreBLEU's default, from 0 to 100."""

    def __init__(self, references: Sequence[str]) -> None:
        super().__init__(CHRF(references=[references]), references)


class Nist(Metric):
    """Doddington (2002) as mteval-v13a computes it by default, which lowers only A to Z."""

    def __init__(self, references: Sequence[str], language: str = "") -> None:
        name = _tokenizer_name(language)
        self.signature = f"nrefs:1|case:lc-ascii|tok:{name}|order:{_NIST_ORDERS}"
        self._tokenize = BLEU(tokenize=name).tokenizer
        self._references = list(map(self._ngrams, references))
        counts: Counter[_Ngram] = Counter()
        for reference in self._references:
            counts.update(reference)
        # Bits: how much its last word surprises after the others.
        self._information = {
            ngram: math.log2(counts[ngram[:-1]] / count) for ngram, count in counts.items() if ngram
        }

    def statistics(self, translations: Sequence[str]) -> Floats:
        """For each order the bits matched, then the n-grams written; last the reference's words."""
        rows = []
        for translation, reference in zip(translations, self._references, strict=True):
            own, bits = self._ngrams(translation), [0.0] * _NIST_ORDERS
            words = own.pop(())
            for ngram, count in (own & reference).items():
                bits[len(ngram) - 1] += count * self._information[ngram]
            rows.append([*bits, *(max(0, words - n) for n in range(_NIST_ORDERS)), reference[()]])
        return np.array(rows, float)

    def scores(self, totals: Floats) -> Floats:
        bits, written = totals[:, :_NIST_ORDERS], totals[:, _NIST_ORDERS:-1]
        ratio = np.clip(written[:, 0] / np.maximum(totals[:, -1], 1), np.finfo(float).tiny, 1)
        brevity = np.exp(_NIST_BETA * np.log(ratio) ** 2)
        scores: Floats = brevity * (bits / np.maximum(written, 1)).sum(1)
        return scores

    def _ngrams(self, text: str) -> Counter[_Ngram]:
        """The empty one stands before every word, and so counts the words."""
        words = self._tokenize(text).translate(_ASCII_LOWER).split()
        ngrams = Counter(
            tuple(words[start : start + order])
            for order in range(1, _NIST_ORDERS + 1)
            for start in range(len(words) - order + 1)
        )
        ngrams[()] = len(words)
        return ngrams


def _tokenizer_name(language: str) -> str:
    """As sacreBLEU chooses, except that its choice for Korean would need MeCab."""
    return "zh" if language == "zh" else "13a"
