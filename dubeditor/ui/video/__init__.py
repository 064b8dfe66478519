"""The picture and its playback."""
