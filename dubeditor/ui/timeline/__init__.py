"""The timeline: sound, shots and lines against time."""
