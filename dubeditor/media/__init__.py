"""What can be heard and seen in the video: its waveform, speech, shots and faces."""
