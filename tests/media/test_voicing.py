from hypothesis import given
from hypothesis import strategies as st

from dubeditor.media.voices import Voices, joined
from dubeditor.media.voicing import Voicing
from dubeditor.script.cue import Span


def voiced(speech, *cues, music=()):
    """A cue is its number, start, end and syllables. Music is as loud as the speech."""
    peaks = bytearray([2] * 2000)
    for start, end in (*speech, *music):
        peaks[start // 10 : end // 10] = [100] * (end // 10 - start // 10)
    lines = [(Span(*cue),) for cue in cues]
    voicing = Voicing(Voices(bytes(peaks), speech), lines)
    return [list(voicing.of(spans)) for spans in lines]


def test_a_line_gets_its_speech_and_its_pauses():
    speech = [(1200, 1900), (2400, 3100)]
    assert voiced(speech, (0, 900, 4000, 6)) == [speech]
    assert voiced(speech, (0, 1350, 2900, 6)) == [speech]


def test_neighbours_part_at_the_silence_between_them():
    speech = [(1000, 2000), (2200, 3500)]
    for border in (1850, 2100, 2400):
        assert voiced(speech, (0, 900, border, 4), (1, border, 4000, 5)) == [[s] for s in speech]


def test_without_a_silence_they_part_where_their_cues_do():
    lines = voiced([(1000, 4000)], (0, 900, 2500, 6), (1, 2500, 4600, 6))
    assert lines == [[(1000, 2500)], [(2500, 4000)]]


def test_a_dash_cue_that_lingers_is_shared_by_its_speech():
    speech = [(1000, 1800), (2000, 2400), (2750, 3100)]
    assert voiced(speech, (0, 900, 2900, 4), (0, 2900, 4900, 4)) == [speech[:1], speech[1:]]


def test_speech_that_no_cue_has_is_not_taken():
    speech = [(200, 700), (1500, 2500), (3600, 9000)]
    assert voiced(speech, (0, 1300, 3000, 5)) == [[(1500, 2500)]]
    assert voiced([(1500, 9000)], (0, 1300, 3000, 5)) == [[(1500, 3000)]]


def test_people_who_talk_at_once_keep_the_time_they_share():
    cues = (0, 800, 3000, 8), (1, 2000, 5500, 8), (2, 3500, 4200, 2)
    assert voiced([(1000, 5000)], *cues) == [[(1000, 3000)], [(2000, 5500)], []]


def test_too_little_speech_for_the_syllables_leaves_the_cue_whole():
    speech = [(1000, 1500), (2800, 4000)]
    assert voiced(speech, (0, 900, 3000, 12), (1, 3000, 4500, 4)) == [[], [(3000, 4000)]]


def test_music_that_could_drown_words_is_neither_cut_nor_a_pause():
    speech, cue = [(1200, 2000), (2600, 3000)], (0, 900, 4500, 6)
    assert voiced(speech, cue, music=[(2000, 6000)]) == [[(1200, 4500)]]


def test_a_line_that_runs_past_the_media_keeps_its_cue():
    assert voiced([(19_000, 20_000)], (0, 19_000, 23_000, 5), (1, 30_000, 31_000, 2)) == [[], []]


moments = st.lists(st.integers(0, 1500).map(lambda n: 10 * n), unique=True, max_size=14).map(sorted)


@given(moments, moments, moments, st.integers(1, 2), st.integers(1, 3))
def test_lines_that_follow_one_another_never_share_speech(heard, loud, edges, step, turns):
    speech, music = (joined(zip(ms[::2], ms[1::2], strict=False)) for ms in (heard, loud))
    times = zip(edges[::step], edges[1::step], strict=False)
    cues = [(n // turns if step == 1 else n, *each, 2) for n, each in enumerate(times)]
    lines = voiced(speech, *cues, music=music)
    everything = [s for line, cue in zip(lines, cues, strict=True) for s in line or [cue[1:3]]]
    flat = [edge for stretch in everything for edge in stretch]
    assert flat == sorted(flat)
    assert all(start < end for start, end in everything)


def test_padded_cues_that_overlap_meet_in_the_pause_between_them():
    speech = [(1000, 3000), (3500, 4000), (4600, 6500)]
    for early, late in ((500, 500), (1000, 1000), (300, 1000)):
        cues = [(n, start - early, end + late, 2) for n, (start, end) in enumerate(speech)]
        assert voiced(speech, *cues) == [[each] for each in speech]


def test_a_short_line_is_not_lost_to_the_silence_after_it():
    lines = voiced([(1000, 3350)], (0, 900, 3000, 8), (1, 3000, 4300, 1))
    assert lines == [[(1000, 3000)], [(3000, 3350)]]
