"""The decoders we measure against, and the lines we measure on."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import sentencepiece
import torch

from dubeditor.engines.loading import obtain
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.opening import Inputs, read_script

MODEL = "google-t5/t5-small"
PROMPT = "translate English to German: "
BEAM = 50
EPISODE = Path(__file__).parents[2] / "shared" / "data" / "subtitles" / "episode.en.srt"


def t5_folder() -> Path:
    return obtain(EngineSettings("en", "de", MODEL), lambda event: None)[1]


def episode_lines() -> list[str]:
    script, _ = read_script(Inputs(EPISODE), Settings(EngineSettings("en", "de")))
    return [utterance.source for utterance in script.utterances.values()]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def ctranslate2_seconds(lines: Sequence[str], scratch: Path) -> float:
    """Decoding alone, in int8, with the fastest of a few batch sizes and uses of the cores."""
    import ctranslate2

    folder = ctranslate2.converters.TransformersConverter(MODEL).convert(
        str(scratch / "ctranslate2"), quantization="int8"
    )
    cutter = sentencepiece.SentencePieceProcessor(model_file=str(t5_folder() / "spiece.model"))
    sources = [[*cutter.encode_as_pieces(PROMPT + line), "</s>"] for line in lines]
    cores = torch.get_num_threads()

    def run(sources: list[list[str]], batch: int, side_by_side: int) -> float:
        translator = ctranslate2.Translator(
            folder,
            compute_type="int8",
            inter_threads=side_by_side,
            intra_threads=cores // side_by_side,
        )
        options = {"beam_size": BEAM, "num_hypotheses": BEAM, "return_scores": True}
        return seconds(lambda: translator.translate_batch(sources, max_batch_size=batch, **options))

    sample = sources[:: max(1, len(sources) // 24)]
    ways = [(batch, side_by_side) for batch in (1, 4) for side_by_side in {1, cores}]
    return run(sources, *min(ways, key=lambda way: run(sample, *way)))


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
