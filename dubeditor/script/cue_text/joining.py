"""Whether a sentence goes on from one cue into the next."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from dubeditor.script.cue_text.speakers import DASHES
from dubeditor.script.cue_text.turns import Turn
from dubeditor.script.vocabulary import is_title, leaning_words
from dubeditor.script.wording import CLOSERS, join_words

_ELLIPSES = ("..", "…")
_LEADS_ON = re.compile(r"(?:\.{2,}|…+|--+) ?")
_STOPS = ".。।۔"
_COMMAS = ",;:，、；：،"
# Where this share of the turns ends in a full stop, a missing one means something.
_PUNCTUATED = 0.25


@dataclass(frozen=True, slots=True)
class Habits:
    """How a script is written, which decides what counts as a sign in it."""

    capitalised: bool  # sentences begin with a capital
    punctuated: bool  # and end with a full stop
    proper: frozenset[str]  # words that have a capital in mid-sentence too
    leaning: frozenset[str]

    @classmethod
    def of(cls, turns: Sequence[Turn], language: str) -> Self:
        texts = [turn.text for turn in turns]
        inner = set(re.findall(r"(?<=[\w,] )\w+", "\n".join(texts)))
        return cls(
            capitalised=sum(_initial(text).isupper() for text in texts) >= 0.2 * len(texts),
            punctuated=sum(text[-1] in _STOPS for text in texts) >= _PUNCTUATED * len(texts),
            proper=frozenset({"I"} | {word for word in inner if word.lower() not in inner}),
            leaning=leaning_words(language),
        )

    def goes_on(self, turn: Turn, following: Turn) -> bool:
        end = turn.text.rstrip(CLOSERS + " ")
        lower = _initial(following.text).islower()
        if following.labelled or turn.sung != following.sung:
            return False
        if end[-1] in DASHES:  # broken off, unless it is the Nordic sign for "continued"
            return lower
        if following.dashed and not (lower and self.capitalised):
            return False
        if end.endswith(_ELLIPSES):
            return following.text.startswith(_ELLIPSES) or (lower and self.capitalised)
        if end[-1] in _COMMAS or is_title(end.split()[-1]):
            return True
        if end[-1] in _STOPS + "?!？！؟":
            return False
        return (lower and self.capitalised) or self._lacks_its_end(turn, following)

    def _lacks_its_end(self, turn: Turn, following: Turn) -> bool:
        """For a turn with no closing punctuation, which many captions simply leave out."""
        last_word = turn.text.split()[-1]
        if following.text.startswith(_ELLIPSES):
            return True
        if last_word.lower() in self.leaning and (last_word.islower() or turn.text.isupper()):
            return True
        if not self.punctuated or turn.sung or not last_word[-1].isalnum():
            return False
        if turn.text == turn.text.upper():  # no capitals to go by, or a title above ordinary text
            return following.text == following.text.upper()
        return re.findall(r"\w+", following.text)[0] in self.proper


def join_turns(turns: Sequence[Turn]) -> str:
    """One text, without the dots and dashes that only said "continued in the next cue"."""
    text = turns[0].text
    for turn in turns[1:]:
        if mark := _LEADS_ON.match(turn.text):
            text = text.rstrip(f".…{DASHES} ")
        elif turn.dashed or text[-2:-1] == " ":
            text = text.rstrip(f"{DASHES} ")
        text = join_words([text, turn.text[mark.end() if mark else 0 :]])
    return text


def _initial(text: str) -> str:
    return next(filter(str.isalnum, text))
