"""From an episode to text, sound and video files."""
