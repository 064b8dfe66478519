"""How a model is trained. It imports no torch, so that the command line can show its defaults."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Recipe:
    source_language: str
    target_language: str
    epochs: int = 34  # the paper's
    merges: int = 8000  # of the byte-pair encoding, which both languages share
    dropout: float = 0.2
    learning_rate: float = 5e-3
    batch_tokens: int = 4000  # at most; a small corpus takes smaller steps
    countdown: float = 0.5  # the share of lines whose syllables the decoder is told
    vary: bool = True  # also train on fragments and other names
    seed: int = 1
    start_from: str = ""  # a model to fine-tune
