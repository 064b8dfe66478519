"""The network behind the search's protocol: a step costs the same however long the line is."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from dubeditor.engines.neural.attention import Layout
from dubeditor.engines.neural.conv.countdown import Countdown, Word, countdown_state
from dubeditor.engines.neural.conv.folder import ConvModel
from dubeditor.engines.neural.conv.network import ConvNetwork, Decoder, Memory
from dubeditor.engines.neural.conv.subwords import END, PAD, SubwordVocabulary
from dubeditor.engines.neural.model import TranslationModel
from dubeditor.engines.neural.precision import Backend, Layer, Precision
from dubeditor.speech.languages import Language
from dubeditor.speech.syllables import syllable_counter

_FEW_WEIGHTS = 100_000  # rounding the input of so small a product costs more than it saves


def for_search(
    model: ConvModel, backend: Backend, source: Language, target: Language
) -> TranslationModel:
    subwords = model.subwords
    reading = SubwordVocabulary(subwords.source, subwords.source_codes, source.base)
    writing = SubwordVocabulary(subwords.target, subwords.target_codes, target.base)
    network = _Searchable(model.network, backend, Countdown(writing, syllable_counter(target.base)))
    return TranslationModel(network, reading, writing, prompt=())


def _layer(backend: Backend, weight: Tensor, bias: Tensor) -> Layer:
    small = weight.numel() < _FEW_WEIGHTS
    return (Backend(backend.device, Precision.FLOAT32) if small else backend).linear(weight, bias)


class _Product(nn.Module):
    """Takes the place of an nn.Linear, in the backend's number format."""

    def __init__(self, linear: nn.Linear, backend: Backend) -> None:
        super().__init__()
        self._layer = _layer(backend, linear.weight, linear.bias)

    def forward(self, inputs: Tensor) -> Tensor:
        return self._layer(inputs.flatten(0, -2)).view(*inputs.shape[:-1], -1)


class _Searchable:
    start = end = END

    def __init__(self, network: ConvNetwork, backend: Backend, countdown: Countdown) -> None:
        self._network = network.requires_grad_(False).to(backend.device)
        self._backend, self._countdown = backend, countdown
        self.max_tokens = min(network.shape.source_positions, network.shape.target_positions)
        self.counts = network.shape.countdown
        for name, module in list(network.named_modules()):
            if isinstance(module, nn.Linear) and module is not network.output:
                network.set_submodule(name, _Product(module, backend))

    def encode(self, sources: Sequence[Sequence[int]], budgets: Sequence[int | None]) -> _Decoding:
        tokens = pad_sequence([torch.tensor(source) for source in sources], True, PAD)
        memory = self._network.encoder(tokens.to(self._backend.device))
        return _Decoding(self._network.decoder, memory, self._countdown, budgets)

    def output_layer(self, tokens: Tensor) -> Layer:
        output = self._network.output
        return _layer(self._backend.for_logits, output.weight[tokens], output.bias[tokens])


class _Decoding:
    def __init__(
        self, decoder: Decoder, memory: Memory, countdown: Countdown, budgets: Sequence[int | None]
    ) -> None:
        self._decoder, self._memory, self._countdown = decoder, memory, countdown
        self._source = torch.arange(len(budgets))  # of each row
        self._owed: list[tuple[int | None, Word]] = [(budget, ()) for budget in budgets]
        self._inputs: dict[int, Tensor] = {}  # each block's last: (rows, (kernel − 1) × width)
        self._position = 0

    def step(self, tokens: Tensor, parents: Tensor) -> tuple[Tensor, Tensor]:
        device = self._memory.keys.device
        self._source = self._source[parents]
        layout = Layout.of(self._source, len(self._memory.keys), device)

        def recall(at: int, inputs: Tensor) -> Tensor:
            rows, width = inputs.shape
            if self._position:
                earlier = self._inputs[at][parents.to(device)]
            else:
                earlier = inputs.new_zeros(
                    rows, (self._decoder.layers[at].block.kernel - 1) * width
                )
            window = torch.cat([earlier, inputs], 1)
            self._inputs[at] = window[:, width:]
            return window

        def attend(queries: Tensor) -> tuple[Tensor, Tensor]:
            found, weights = self._memory.attend(layout.pad(queries))
            return layout.pack(found), layout.pack(weights)

        countdown = self._count_down(tokens, parents).to(device)
        embedded = self._decoder.embed(tokens.to(device), self._position, countdown)
        states, looks = self._decoder(embedded, recall, attend)
        self._position += 1
        return states, torch.stack(looks).mean(0)

    def _count_down(self, tokens: Tensor, parents: Tensor) -> Tensor:
        owed = [self._owed[parent] for parent in parents.tolist()]
        for row, token in enumerate(tokens.tolist()):
            remaining, begun = owed[row]
            if remaining is not None:
                begun, said = self._countdown.after(begun, token)
                owed[row] = remaining - said, begun
        self._owed = owed
        return torch.tensor([countdown_state(remaining) for remaining, _ in owed])
