"""How text sounds: phonemes and syllables."""
