"""A desktop editor for translators who adapt an episode for dubbing."""
