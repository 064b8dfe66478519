"""The title and the language in a file's name."""

import re
from pathlib import Path

from dubeditor.errors import DubError
from dubeditor.speech.languages import language, languages

# A name such as "pilot.en.sdh" or "pilot-pt_BR". "Let.It" ends in a word, not in a code.
_TAGGED_STEM = re.compile(
    r"""(?P<title>.+?) [._-]
        (?P<code> [a-z]{2}(?:[_-](?:[A-Z]{2}|br|pt|us|gb|mx|cn|tw|Han[st]|419))? | [A-Z]{2} )
        (?i: [._-](?:sdh|cc|forced|default) | \.hi )*
    """,
    re.VERBOSE,
)


def split_stem(path: Path) -> tuple[str, str | None]:
    """The title in a file's name, and its language."""
    if (tagged := _TAGGED_STEM.fullmatch(path.stem)) and (code := known_language(tagged["code"])):
        return tagged["title"], code
    return path.stem, None


def known_language(tag: str | None) -> str | None:
    """The code for a tag, or for a name in English, which some recognisers give instead."""
    if not tag:
        return None
    try:
        return language(tag).code
    except DubError:
        return next((each.code for each in languages() if each.name.lower() == tag.lower()), None)


def namesakes(path: Path) -> list[Path]:
    """Files with the same title, unless they are marked with another language."""
    title, code = split_stem(path)
    try:
        others = list(path.parent.iterdir())
    except OSError:
        return []
    return [
        other
        for other, (other_title, other_code) in zip(others, map(split_stem, others), strict=True)
        if other_title.casefold() == title.casefold()
        and (code == other_code or None in (code, other_code))
        and other.is_file()
    ]
