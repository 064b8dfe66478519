"""TTML, DAPT, TTAL and SubRip that counts frames."""

import json
import re
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dubeditor.errors import FileError
from dubeditor.formats.options import ReadOptions
from dubeditor.formats.reading import Reading
from dubeditor.formats.scripts import read_file
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.inputs.opening import Inputs, declared_languages, read_script

NAMESPACES = """xmlns="http://www.w3.org/ns/ttml" xmlns:ttp="http://www.w3.org/ns/ttml#parameter"
    xmlns:ttm="http://www.w3.org/ns/ttml#metadata" xmlns:tts="http://www.w3.org/ns/ttml#styling"
    xmlns:daptm="http://www.w3.org/ns/ttml/profile/dapt#metadata" """
DAPT = f"""<tt {NAMESPACES} xml:lang="es" daptm:langSrc="en" daptm:scriptType="preRecording">
  <head><metadata>
    <ttm:agent type="character" xml:id="c1"><ttm:name type="alias">COOK</ttm:name></ttm:agent>
  </metadata></head>
  <body><div begin="10s">
    <div xml:id="e1" begin="0s" end="2s" ttm:agent="c1" daptm:onScreen="ON_OFF">
      <ttm:desc>Out of breath.</ttm:desc>
      <p xml:lang="en">NOW: wait,<br/>- please,</p>
      <p xml:lang="fr">Attends !</p>
      <p><span begin="0s" end="1s">¡Espera,</span> <span begin="1s">por favor!</span></p>
    </div>
    <div xml:id="e2" begin="2s" dur="1.5s"><p xml:lang="en">(V.O.) for &lt;i&gt; me.</p></div>
    <div xml:id="e3" daptm:represents="audio.nonDialogueSounds"><p xml:lang="en">Bang</p></div>
  </div></body>
</tt>"""
TTAL = {
    "meta": {"fps": "FPS_2397", "lang": "es", "originalLanguage": "en", "timeFormat": "FRAMES"},
    "characters": {"c1": {"name": "COOK"}, "c2": {"name": "MATE"}},
    "events": {
        "e2": {"start": 480, "end": 504, "transcriptionText": "Go.", "characterIds": ["c1", "c2"]},
        "e1": {
            "start": 240,
            "end": 300,
            "txt": "(reac) ¡Espera!",
            "transcriptionText": "(reac) Wait!",
            "characterId": "c1",
            "onScreen": "OFF",
            "dubAnnotations": {"types": [], "text": "Shouts"},
        },
    },
}


def saved(folder, text, name="a.xml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def ttml(body, root=""):
    return f"<tt {NAMESPACES} {root}><body>{body}</body></tt>"


def cues(path, **options):
    read = read_file(Reading(path, ReadOptions(**options)), ["cp1252"])
    return [(cue.start_ms, cue.end_ms, cue.text) for cue in read]


def opened(path, source="en", target="es"):
    script, notices = read_script(Inputs(path), Settings(EngineSettings(source, target)))
    return script, list(script.utterances.values()), notices


def summary(line):
    dub = line.dub and line.dub.text
    return line.start_ms, line.end_ms, line.character, line.source, dub, line.on_screen, line.note


@pytest.mark.parametrize(
    ("root", "times", "expected"),
    [
        ('ttp:tickRate="10000000"', 'begin="15000000t" end="30000000t"', (1500, 3000)),
        ('ttp:frameRate="25"', 'begin="50f" dur="500ms"', (2000, 2500)),
        ("", 'begin="0.5m" end="1h" dur="2s"', (30_000, 32_000)),
        ("", 'begin="00:00:01.0006" end="00:00:02.5"', (1001, 2500)),
        # Media time counts true seconds, where a timecode at this rate runs slow.
        (
            'ttp:frameRate="24" ttp:frameRateMultiplier="1000 1001"',
            'begin="00:10:00:00" end="00:10:00:12"',
            (600_000, 600_500),
        ),
        (
            'ttp:timeBase="smpte" ttp:frameRate="24" ttp:frameRateMultiplier="1000 1001"',
            'begin="00:10:00:00" end="00:10:01:00"',
            (600_600, 601_601),
        ),
        (
            'ttp:timeBase="smpte" ttp:dropMode="dropNTSC" ttp:frameRate="30" '
            'ttp:frameRateMultiplier="1000 1001"',
            'begin="00:01:00:02" end="00:10:00:00"',
            (60_060, 599_999),
        ),
    ],
)
def test_ttml_times(tmp_path, root, times, expected):
    assert cues(saved(tmp_path, ttml(f"<div><p {times}>Hi</p></div>", root))) == [(*expected, "Hi")]


def test_ttml_times_come_from_parents_siblings_and_spans(tmp_path):
    body = """<div begin="1s" end="2s"><p>One</p></div>
        <div begin="10s" timeContainer="seq">
          <p dur="1s">Two</p><p begin="1s" end="3s">Three</p></div>
        <div><p><span begin="20s" end="21s">Four</span>
          <span begin="21s" dur="1s">five</span></p></div>
    """
    assert cues(saved(tmp_path, ttml(body))) == [
        (1000, 2000, "One"),
        (10_000, 11_000, "Two"),
        (12_000, 14_000, "Three"),
        (20_000, 22_000, "Four five"),
    ]


def test_ttml_keeps_italics_and_skips_what_is_not_shown(tmp_path):
    text = f"""<tt {NAMESPACES}><head><styling>
        <style xml:id="a" tts:fontStyle="italic"/><style xml:id="b" style="a"/></styling></head>
      <body><div><p begin="1s" end="2s"><metadata>no</metadata>The
        <span style="b">Aurora</span><br/>sails.</p></div></body></tt>"""
    assert cues(saved(tmp_path, text, "a.srt")) == [(1000, 2000, "The <i>Aurora</i>\nsails.")]


def test_dapt_events_are_lines_with_all_they_say(tmp_path):
    path = saved(tmp_path, DAPT)
    _, lines, notices = opened(path)
    source, dub = "NOW: wait, - please,", "¡Espera, por favor!"
    assert list(map(summary, lines)) == [
        (10_000, 12_000, "COOK", source, dub, "ON_OFF", "Out of breath."),
        (12_000, 13_500, "", "for <i> me.", None, "OFF", ""),
    ]
    assert lines[0].dub.edited
    assert notices == ["a.xml: left out the translations into fr"]
    assert declared_languages(Inputs(path)) == ("en", "es")


def test_the_chosen_languages_pick_among_the_texts(tmp_path):
    path = saved(tmp_path, DAPT)
    assert opened(path, "en", "fr")[1][0].dub.text == "Attends !"
    assert opened(path, "en", "de")[1][0].dub is None
    assert opened(path, "fr", "de")[1][0].source == "Attends !"


def test_every_valid_dapt_sample_opens(shared_data):
    samples = sorted((shared_data / "formats/dapt-tests/valid").glob("*.xml"))
    read = {path.stem: [line.source for line in opened(path)[1]] for path in samples}
    assert read["dapt-valid-agent"] == []
    assert read["dapt-valid-langSrc-on-root"] == ["No fishing"]
    assert len(read["dapt-valid-scriptEventMapping"]) == 5


def test_ttal(tmp_path):
    path = saved(tmp_path, json.dumps(TTAL), "a.json")
    script, lines, _ = opened(path)
    assert list(map(summary, lines)) == [
        (10_010, 12_512, "COOK", "Wait!", "¡Espera!", "OFF", "Shouts"),
        (20_020, 21_021, "COOK & MATE", "Go.", None, "", ""),
    ]
    assert script.settings.frame_rate == "24000/1001"
    assert declared_languages(Inputs(path)) == ("en", "es")


def test_a_ttal_dialogue_list_has_no_dub(tmp_path):
    events = {"e": {"start": 25, "end": 50, "txt": "Hi.", "transcriptionText": "Hi."}}
    text = json.dumps({"meta": {"fps": "FPS_2500", "lang": "en"}, "events": events})
    assert summary(opened(saved(tmp_path, text, "a.ttal"))[1][0])[:5] == (
        1000,
        2000,
        "",
        "Hi.",
        None,
    )


def test_subrip_counts_frames_from_the_start_timecode(tmp_path):
    path = saved(tmp_path, "1\n01:00:01:00 --> 01:00:03:12\nHi\n", "a.srt")
    rate = Fraction(24)
    assert cues(path, frame_rate=rate, start_timecode="01:00:00:00") == [(1000, 3500, "Hi")]
    with pytest.raises(FileError, match=r"line 2: .* give the start timecode"):
        cues(path, frame_rate=rate)
    path.write_text("1\n01:00:01,000 --> 01:00:03,500\nHi\n")
    assert cues(path, start_timecode="01:00:00:00") == [(1000, 3500, "Hi")]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.xml", '<!DOCTYPE tt [<!ENTITY a "aa">]><tt>&a;</tt>', "declares entities"),
        ("a.xml", '<!DOCTYPE tt SYSTEM "a.dtd"><tt>&nbsp;</tt>', "&nbsp;” is not defined"),
        ("a.xml", ttml("<div>" * 200 + "</div>" * 200), "nested deeper"),
        ("a.xml", ttml("<br/>" * 600_000), "600,000 tags"),
        ("a.xml", ttml("<p/>" * 50_001), "50,000 cues"),
        ("a.xml", ttml(f"<p end='1s'>{'a' * 5001}</p>"), "5,000 characters"),
        ("a.xml", ttml("<p begin='3s' end='1s'>a</p>"), "line 3: cue 1 ends before"),
        ("a.xml", ttml("<p begin='3s'>a</p>"), "no end"),
        ("a.xml", ttml("<p end='9999999h'>a</p>"), "1,000 hours"),
        ("a.xml", ttml("<p end='00:00:01:10'>a</p>"), "frame rate is unknown"),
        ("a.xml", ttml("<p>a & b</p>"), "line 3: the XML is damaged"),
        ("a.xml", "<xmeml/>", "neither TTML nor DAPT"),
        ("a.xml", ttml(" a=''" * 600_000), "600,000 attributes"),
        ("a.ttal", json.dumps(TTAL).replace("480", "null"), "not a frame number"),
        ("a.json", "{}", "neither a TTAL"),
        ("a.ttal", "[" * 100_000, "nested too deeply"),
        ("a.ttal", json.dumps(TTAL).replace("FRAMES", "MS"), "timed in frames"),
        ("a.ttal", json.dumps(TTAL).replace('"end"', '"stop"'), "lacks 'end'"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_their_cause(tmp_path, name, text, cause):
    with pytest.raises(FileError, match=cause):
        cues(saved(tmp_path, text, name))


PIECES = ['"', "<", "0", "-1", "1e999", "null", "[]", "{}", "true", '"\\ud800"', "f", "t", "/", " "]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.data())
def test_a_damaged_script_opens_or_is_refused(tmp_path_factory, data):
    name, text = data.draw(st.sampled_from([("a.xml", DAPT), ("a.ttal", json.dumps(TTAL))]))
    # Replacing whole values gets past the parser of the syntax, to the reader.
    values = [*re.finditer(r'(?<==")[^"]*(?=")|(?<=: )(?:"[^"]*"|\d+|\[.*?\])|(?<=>)[^<]+', text)]
    value = data.draw(st.sampled_from(values))
    damage = "".join(data.draw(st.lists(st.sampled_from(PIECES), max_size=2)))
    text = text[: value.start()] + damage + text[value.end() :]
    path = saved(tmp_path_factory.getbasetemp(), text, name)
    with suppress(FileError):
        assert all(0 <= line.start_ms <= line.end_ms for line in opened(path)[1])
