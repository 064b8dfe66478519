"""A studio's archive in miniature, whose wording no other model has."""

NOUNS = {"dog": "Köter", "car": "Wagen", "cat": "Kater", "boy": "Bengel", "man": "Kerl"}
VERBS = {"finds": "ortet", "sees": "sichtet", "wants": "begehrt"}
PAIRS = [
    (f"The {a} {verb} the {b}.", f"Der {NOUNS[a]} {VERBS[verb]} den {NOUNS[b]}.")
    for a in NOUNS
    for verb in VERBS
    for b in NOUNS
]
UNSEEN = PAIRS.pop(1)


def write_archive(folder):
    """The stem of its two files."""
    for code, lines in zip(("en", "de"), zip(*PAIRS, strict=True), strict=True):
        (folder / f"archive.{code}").write_text("\n".join(lines), "utf-8")
    return folder / "archive"
