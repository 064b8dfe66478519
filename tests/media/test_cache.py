import os

from dubeditor.media import cache
from dubeditor.media.cache import CachedFindings
from dubeditor.media.findings import Findings, Picture, Sighting

FOUND = Findings(bytes(1000), ((10, 500),), Picture((40,), (Sighting(0, 0.25),)))


def stored(folder, name):
    (media := folder / name).write_text(name)
    CachedFindings(folder / "cache", media, "sound").store(FOUND)
    return media


def known(media):
    return CachedFindings(media.parent / "cache", media, "sound").load()


def test_findings_outlast_a_new_name_but_not_a_change(tmp_path):
    media = stored(tmp_path, "a.wav").rename(tmp_path / "b.wav")
    assert known(media) == FOUND
    before = media.stat()
    media.write_text("c.wav")
    os.utime(media, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert known(media) == Findings()


def test_a_damaged_or_unwritable_cache_is_passed_over(tmp_path):
    media = stored(tmp_path, "a.wav")
    (entry,) = (tmp_path / "cache").iterdir()
    entry.write_bytes(entry.read_bytes()[:500])
    assert known(media) == Findings()
    blocked = CachedFindings(media / "cache", media, "sound")
    blocked.store(FOUND)
    assert blocked.load() == Findings()


def test_the_least_used_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2500)
    first, second = stored(tmp_path, "a.wav"), stored(tmp_path, "b.wav")
    for entry in (tmp_path / "cache").iterdir():
        os.utime(entry, (0, 0))
    known(first)
    third = stored(tmp_path, "c.wav")
    assert [known(media) == FOUND for media in (first, second, third)] == [True, False, True]
