"""From the text of cues to utterances, and from dubs back to the text of cues."""
