"""Training speed beside fairseq's: python -m benchmarks.training FAIRSEQ_ENV [--seconds S]

micromamba create -y -p FAIRSEQ_ENV -c conda-forge python=3.10 fairseq=0.12.3 'pytorch=*=cpu*'
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from random import Random
from unittest import mock

import torch

from benchmarks.peers import DATA
from dubeditor.engines.catalogue import find_model
from dubeditor.engines.engine import Device
from dubeditor.engines.neural.architectures import read_conv
from dubeditor.engines.neural.conv.shape import Shape
from dubeditor.engines.neural.conv.subwords import SPECIALS
from dubeditor.engines.neural.precision import training_precision
from dubeditor.engines.neural.training import trainer
from dubeditor.engines.neural.training.batches import Encoding, Pair
from dubeditor.engines.neural.training.recipe import Recipe
from dubeditor.workflow.corpus.pairs import read_corpus

CORPUS = [DATA / "train" / f"{name}.en-es.train" for name in ("europarl", "tatoeba")]
EVERY = 4  # of its lines, which fill more updates than are timed
WARM_UP = 2  # updates
# The bundled model lends its sizes, which are Table 1's, and its subwords.
MODEL = Path(find_model("bundled-en-es").folder)
RECIPE = Recipe("en", "es", vary=False, start_from=str(MODEL))

Updates = Iterator[float]  # the target tokens of each, as it is done


def ours(pairs: Sequence[Pair], precision: torch.dtype) -> Updates:
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(trainer, "training_precision", return_value=precision),
    ):
        for event in trainer.train(pairs, pairs[:10], RECIPE, Path(folder), Device.CPU):
            if isinstance(event, trainer.Stepped):
                yield event.tokens


def fairseq(pairs: Sequence[Pair], environment: Path) -> Updates:
    variables = {"OMP_NUM_THREADS": str(torch.get_num_threads()), "PYTHONUNBUFFERED": "1"}
    with tempfile.TemporaryDirectory() as folder:
        command = [environment / "bin" / "fairseq-train", folder]
        command += _fairseq_options(_write_tokens(pairs, Path(folder)))
        with subprocess.Popen(
            command, cwd=folder, env=os.environ | variables, stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                for line in process.stdout:
                    _, _, update = line.partition("| train_inner | ")
                    if update:
                        yield float(json.loads(update)["wpb"])
            finally:
                process.kill()
    raise SystemExit("fairseq-train ended early")


def _write_tokens(pairs: Sequence[Pair], folder: Path) -> Shape:
    """The very tokens that we train on."""
    model = read_conv(MODEL, "en", "es")
    pieces = [*SPECIALS, *model.subwords.source]
    examples = list(Encoding(model, "en", "es").examples(pairs, 0, Random(0)))
    sides = {"en": (e.source[:-1] for e in examples), "es": (e.target[1:-1] for e in examples)}
    for code, lines in sides.items():
        shutil.copy(MODEL / f"dict.{code}.txt", folder)
        text = "".join(" ".join(pieces[token] for token in line) + "\n" for line in lines)
        (folder / f"train.en-es.{code}").write_text(text, "utf-8")
    return model.network.shape


def _fairseq_options(shape: Shape) -> list[str]:
    """With the optimiser of Gehring et al., which costs less than ours."""
    encoder, decoder = (
        ",".join(f"({block.width},{block.kernel})" for block in blocks)
        for blocks in (shape.encoder, shape.decoder)
    )
    return f"""--cpu -s en -t es --dataset-impl raw --num-workers 0 --arch fconv
        --encoder-layers [{encoder}] --decoder-layers [{decoder}]
        --encoder-embed-dim {shape.embedding} --decoder-embed-dim {shape.embedding}
        --decoder-out-embed-dim {shape.output_embedding} --share-input-output-embed
        --dropout {RECIPE.dropout} --max-tokens {RECIPE.batch_tokens}
        --criterion label_smoothed_cross_entropy --label-smoothing 0.1
        --optimizer nag --lr 0.25 --clip-norm 0.1
        --disable-validation --valid-subset train --no-save
        --log-format json --log-interval 1""".split()


def measure(name: str, updates: Updates, seconds: float) -> float:
    """Target tokens a second, without padding and with each line's end."""
    with closing(updates):
        list(islice(updates, WARM_UP))
        start, sizes = time.perf_counter(), []
        for tokens in updates:
            sizes.append(tokens)
            if (elapsed := time.perf_counter() - start) >= seconds:
                break
    speed = sum(sizes) / elapsed
    size = f"{len(sizes)} updates of {sum(sizes) / len(sizes):,.0f}"
    print(f"{name}: {speed:,.0f} tokens a second ({size})", flush=True)
    return speed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", type=Path, help="the folder that holds bin/fairseq-train")
    parser.add_argument("--seconds", type=float, default=12, help="of updates, for each trainer")
    options = parser.parse_args()
    pairs = read_corpus(CORPUS, "en", "es", [])[::EVERY]
    print(f"{len(pairs):,} lines, {torch.get_num_threads()} threads", flush=True)
    peer = measure("fairseq", fairseq(pairs, options.environment.resolve()), options.seconds)
    for precision in dict.fromkeys((training_precision(torch.device("cpu")), torch.float32)):
        speed = measure(f"dubeditor, {precision}", ours(pairs, precision), options.seconds)
        print(f"  {speed / peer:.1f}× fairseq")


if __name__ == "__main__":
    main()
