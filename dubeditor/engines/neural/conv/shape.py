"""The sizes of a network. The defaults are Table 1 of Saboo and Baumann (2019)."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Block:
    width: int = 256
    kernel: int = 3
    reach: int = 1  # how many layers back its residual comes from; 0 for none
    attends: bool = True  # only in the decoder


@dataclass(frozen=True, slots=True)
class Shape:
    source_tokens: int
    target_tokens: int
    embedding: int = 256
    output_embedding: int = 256
    encoder: tuple[Block, ...] = (Block(),) * 4
    decoder: tuple[Block, ...] = (Block(),) * 3
    source_positions: int = 128
    target_positions: int = 128
    # One table embeds both languages and scores the output, so that a name is copied easily.
    shared: bool = True
    countdown: bool = True
