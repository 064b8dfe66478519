"""A network together with its vocabularies, set up for one language pair."""

from dataclasses import dataclass

from dubeditor.engines.neural.network import Network
from dubeditor.engines.neural.vocabulary import Vocabulary


@dataclass(frozen=True)
class TranslationModel:
    network: Network
    source: Vocabulary
    target: Vocabulary
    prompt: tuple[int, ...]  # goes before each source, to name the task or the target language

    def source_tokens(self, text: str) -> list[int]:
        tokens = [*self.prompt, *self.source.encode(text)]
        return [*tokens[: self.network.max_tokens - 1], self.network.end]
