"""Write a Marian checkpoint with random weights, laid out as OPUS-MT's are on the hub."""

import io
import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import sentencepiece
import torch
from transformers import MarianConfig, MarianMTModel

SMALL = {"d_model": 512, "heads": 8, "ffn": 2048, "layers": 6, "words": 65_001}


def write_marian(
    folder: Path,
    text: Sequence[str],
    *,
    d_model: int = 32,
    heads: int = 4,
    ffn: int = 64,
    layers: int = 2,
    words: int = 400,
    tags: Sequence[str] = (),
    big: bool = False,
    safetensors: bool = False,
    separate: bool = False,
) -> Path:
    """`big` is the tc-big layout: ReLU, half precision, and an end token that is not 0."""
    folder.mkdir(parents=True, exist_ok=True)
    spm = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(text),
        model_writer=spm,
        vocab_size=words - 20,
        hard_vocab_limit=False,
        character_coverage=1.0,
        minloglevel=2,
    )
    for side in ("source", "target"):
        (folder / f"{side}.spm").write_bytes(spm.getvalue())
    ids = _ids(spm.getvalue(), words, tags, big, seed=0)
    (folder / "vocab.json").write_text(json.dumps(ids))
    if separate:
        (folder / "target_vocab.json").write_text(
            json.dumps(_ids(spm.getvalue(), words, (), big, 1))
        )
    (folder / "tokenizer_config.json").write_text(json.dumps({"separate_vocabs": separate}))

    sizes: dict[str, Any] = {
        f"{side}_{name}": size
        for side in ("encoder", "decoder")
        for name, size in (("layers", layers), ("attention_heads", heads), ("ffn_dim", ffn))
    }
    config = MarianConfig(
        vocab_size=words,
        d_model=d_model,
        activation_function="relu" if big else "swish",
        max_position_embeddings=1024 if big else 512,
        scale_embedding=True,
        pad_token_id=ids["<pad>"],
        decoder_start_token_id=ids["<pad>"],
        eos_token_id=ids["</s>"],
        share_encoder_decoder_embeddings=not separate,
        **sizes,
    )
    torch.manual_seed(0)
    model = MarianMTModel(config)
    with torch.no_grad():  # fresh biases are 0 and norms 1, which would hide a mix-up among them
        for name, weight in model.state_dict().items():
            if "embed_positions" not in name:
                weight += torch.randn_like(weight) * d_model**-0.5 / 2
        model.get_decoder().embed_tokens.weight[ids["<pad>"]] = 0
    if big:
        model.half()
    model.save_pretrained(folder)
    if not safetensors:
        (folder / "model.safetensors").unlink()
        torch.save(
            model.state_dict(), folder / "pytorch_model.bin", _use_new_zipfile_serialization=big
        )
    return folder


def _ids(spm: bytes, words: int, tags: Sequence[str], big: bool, seed: int) -> dict[str, int]:
    cutter = sentencepiece.SentencePieceProcessor(model_proto=spm)
    pieces = [*map(cutter.id_to_piece, range(3, len(cutter))), *tags]
    chance = random.Random(seed)
    known = set(pieces)
    while len(pieces) < words - 3:
        syllables = (chance.choice("bdfgklmnprst") + chance.choice("aeiou") for _ in range(3))
        if (word := "▁" + "".join(syllables)) not in known:
            known.add(word)
            pieces.append(word)
    chance.shuffle(pieces)
    pieces.insert(0, "<unk>")
    pieces.insert(len(pieces) // 2 if big else 0, "</s>")
    return {piece: token for token, piece in enumerate([*pieces, "<pad>"])}
