"""Our decoder against transformers, on the same files."""

import shutil

import pytest
import torch
from transformers import (
    AutoTokenizer,
    MarianTokenizer,
    T5Config,
    T5ForConditionalGeneration,
)

from dubeditor.engines.engine import Device
from dubeditor.engines.neural.architectures import load_model
from dubeditor.engines.neural.precision import Backend, Precision, fastest_backend
from dubeditor.errors import DubError
from dubeditor.speech.languages import language
from tests.engines.oracle import oracle_for

SOURCES = ["Where is the boat?", "No.", "I think we can still get there before the rain does."]


def load(folder, target="de", precision=Precision.FLOAT32, device="cpu"):
    backend = Backend(torch.device(device), precision)
    return load_model(folder, backend, language("en"), language(target))


@torch.inference_mode()
def wander(model, words, steps=12):
    """Grow random trees of tokens as a beam would: rows fork, die, and a source ends early."""
    chance = torch.Generator().manual_seed(0)
    network = model.network
    decoding = network.encode(
        [model.source_tokens(text) for text in SOURCES], [None] * len(SOURCES)
    )
    output = network.output_layer(torch.arange(words))
    source = parents = torch.arange(len(SOURCES))
    tokens = torch.full((len(SOURCES), 1), network.start)
    for step in range(steps):
        log_probabilities = output(decoding.step(tokens[:, -1], parents)[0]).log_softmax(1)
        if step % 4 == 3:
            yield source, tokens, log_probabilities.cpu()
        alive = (source != 1).nonzero()[:, 0] if step > 4 else torch.arange(len(source))
        extra = alive[torch.randint(len(alive), (3,), generator=chance)]
        last_of_source = alive[
            source[alive].unique_consecutive(return_counts=True)[1].cumsum(0) - 1
        ]
        parents = torch.cat([last_of_source, extra]).sort().values
        following = torch.randint(2, words - 200, (len(parents), 1), generator=chance)
        source, tokens = source[parents], torch.cat([tokens[parents], following], 1)


@torch.inference_mode()
def assert_matches_transformers(folder, model, tokenizer, prefix, tolerance=2e-4):
    oracle = oracle_for(folder)
    texts = [prefix + text for text in SOURCES]
    assert [model.source_tokens(text) for text in SOURCES] == tokenizer(texts).input_ids
    batch = tokenizer(texts, padding=True, return_tensors="pt")
    for source, tokens, ours in wander(model, oracle.config.vocab_size):
        logits = oracle(batch.input_ids[source], batch.attention_mask[source], tokens).logits
        torch.testing.assert_close(ours, logits[:, -1].log_softmax(1), atol=tolerance, rtol=0)


def test_t5_small_matches_transformers(t5_folder):
    tokenizer = AutoTokenizer.from_pretrained("google-t5/t5-small")
    assert_matches_transformers(
        t5_folder, load(t5_folder), tokenizer, "translate English to German: "
    )


def test_gated_t5_matches_transformers(t5_folder, tmp_path):
    torch.manual_seed(0)
    sizes = {"d_model": 32, "d_kv": 8, "d_ff": 64, "num_heads": 4, "num_layers": 2}
    config = T5Config(
        **sizes,
        feed_forward_proj="gated-gelu",
        tie_word_embeddings=False,
        decoder_start_token_id=0,
        relative_attention_num_buckets=8,
        relative_attention_max_distance=10,
    )
    T5ForConditionalGeneration(config).save_pretrained(tmp_path)
    shutil.copy(t5_folder / "spiece.model", tmp_path)
    tokenizer = AutoTokenizer.from_pretrained("google-t5/t5-small")
    assert_matches_transformers(
        tmp_path, load(tmp_path), tokenizer, "translate English to German: "
    )


@pytest.mark.filterwarnings("ignore:Recommended")
@pytest.mark.parametrize(
    ("layout", "prefix"),
    [
        ({}, ""),
        ({"safetensors": True}, ""),
        ({"separate": True, "safetensors": True}, ""),
        ({"tags": [">>da<<", ">>pt<<"]}, ">>pt<< "),
        ({"big": True, "tags": [">>por<<", ">>pob<<"]}, ">>por<< "),
        ({"big": True, "safetensors": True}, ""),
    ],
)
def test_marian_matches_transformers(marian, layout, prefix):
    folder = marian(**layout)
    # transformers keeps tc-big's position table in half precision; we compute it afresh.
    tolerance = 5e-3 if layout.get("big") else 2e-4
    tokenizer = MarianTokenizer.from_pretrained(folder)
    assert_matches_transformers(folder, load(folder, "pt"), tokenizer, prefix, tolerance)


@pytest.mark.parametrize(
    "backend",
    [fastest_backend(Device.AUTO), Backend(torch.device("cpu"), Precision.BFLOAT16)],
    ids=str,
)
def test_fast_formats_stay_close_to_float32(t5_folder, backend):
    fast = wander(load(t5_folder, "de", backend.precision, backend.device), 32_100)
    for (*_, exact), (*_, rough) in zip(wander(load(t5_folder), 32_100), fast, strict=True):
        divergence = (exact.exp() * (exact - rough)).sum(1)
        assert divergence.mean() < 0.05


class Payload:
    def __init__(self, marker):
        self.marker = marker

    def __reduce__(self):
        return self.marker.touch, ()


def test_pickled_code_is_not_run(marian, tmp_path):
    folder = marian()
    torch.save({"weight": Payload(tmp_path / "ran")}, folder / "pytorch_model.bin")
    with pytest.raises(DubError, match="more than weights"):
        load(folder)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("safetensors", [True, False])
def test_cut_off_weights_are_named(marian, safetensors):
    folder = marian(safetensors=safetensors)
    weights = folder / ("model.safetensors" if safetensors else "pytorch_model.bin")
    weights.write_bytes(weights.read_bytes()[:50_000])
    with pytest.raises(DubError, match=f"{weights.name}: the weights are damaged"):
        load(folder)


@pytest.mark.parametrize("name", ["config.json", "vocab.json", "target.spm", "pytorch_model.bin"])
def test_a_missing_file_is_named(marian, name):
    folder = marian()
    (folder / name).unlink()
    with pytest.raises(DubError, match=name):
        load(folder)


def test_a_language_the_model_lacks_is_refused(marian, t5_folder):
    with pytest.raises(DubError, match="into da, sv, not German"):
        load(marian(tags=[">>da<<", ">>sv<<"]))
    with pytest.raises(DubError, match="not en→es"):
        load(t5_folder, "es")
