"""The decoders we measure against, and the lines we measure on."""

import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

import sentencepiece
import torch

from dubeditor.engines.choosing import obtain
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.inputs.opening import Inputs, read_script

MODEL = "google-t5/t5-small"
PROMPT = "translate English to German: "
BEAM = 50
DATA = Path(__file__).parents[2] / "shared" / "data"
EPISODE = DATA / "subtitles" / "episode.en.srt"

Pieces = list[str]


def t5_folder() -> Path:
    return obtain(EngineSettings("en", "de", MODEL), lambda event: None)[1]


def episode_lines() -> list[str]:
    script, _ = read_script(Inputs(EPISODE), Settings(EngineSettings("en", "de")))
    return [utterance.source for utterance in script.utterances.values()]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def cut(spm: Path, lines: Sequence[str], prompt: str = "") -> list[Pieces]:
    cutter = sentencepiece.SentencePieceProcessor(model_file=str(spm))
    return [[*cutter.encode_as_pieces(prompt + line), "</s>"] for line in lines]


def ctranslate2_t5_seconds(lines: Sequence[str]) -> float:
    return ctranslate2_seconds(MODEL, cut(t5_folder() / "spiece.model", lines, PROMPT))


def ctranslate2_seconds(model: str, sources: list[Pieces], forced: bool = False) -> float:
    """Decoding alone, in int8, with the fastest of a few batch sizes and uses of the cores.

    `forced` makes each translation as long as its source.
    """
    import ctranslate2

    cores = torch.get_num_threads()

    def run(folder: str, sources: list[Pieces], batch: int, streams: int) -> float:
        translator = ctranslate2.Translator(
            folder, compute_type="int8", inter_threads=streams, intra_threads=cores // streams
        )
        options = {"beam_size": BEAM, "num_hypotheses": BEAM, "return_scores": True}

        def submit(length: int, group: list[Pieces]) -> list[ctranslate2.AsyncTranslationResult]:
            limits = (
                {"min_decoding_length": length, "max_decoding_length": length} if forced else {}
            )
            return translator.translate_batch(
                group, max_batch_size=batch, asynchronous=True, **options, **limits
            )

        def decode() -> None:
            groups = groupby(sorted(sources, key=len, reverse=True), key=len)
            for answer in [a for length, group in groups for a in submit(length, list(group))]:
                answer.result()

        return seconds(decode)

    with tempfile.TemporaryDirectory() as scratch:
        converter = ctranslate2.converters.TransformersConverter(model)
        folder = converter.convert(f"{scratch}/model", quantization="int8")
        sample = sources[:: max(1, len(sources) // 24)]
        ways = [(1, cores), (4, cores), (4, 1)]
        return run(folder, sources, *min(ways, key=lambda way: run(folder, sample, *way)))


def transformers_seconds(lines: Sequence[str]) -> float:
    """Decoding alone, in float32, four lines of like length at a time."""
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL).eval()
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    texts = sorted((PROMPT + line for line in lines), key=len)

    def run() -> None:
        for at in range(0, len(texts), 4):
            batch = tokenizer(texts[at : at + 4], padding=True, return_tensors="pt")
            limit = 2 * batch.input_ids.shape[1]
            model.generate(**batch, num_beams=BEAM, num_return_sequences=BEAM, max_new_tokens=limit)

    return seconds(run)
