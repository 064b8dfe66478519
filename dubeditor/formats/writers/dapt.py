"""W3C Dubbing and Audio description Profiles of TTML2: a pre-recording script."""

from fractions import Fraction
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dubeditor.formats.writers.events import DubbingScript, Event, clock

_TTML = "http://www.w3.org/ns/ttml"
_DIALOGUE = "audio.dialogue"


def write(script: DubbingScript) -> bytes:
    root = _root(script)
    metadata = SubElement(SubElement(root, "head"), "metadata")
    SubElement(metadata, "ttm:title").text = script.title
    names = dict.fromkeys(event.character for event in script.events if event.character)
    agents = {name: f"character{number}" for number, name in enumerate(names, 1)}
    for name, key in agents.items():
        agent = SubElement(metadata, "ttm:agent", {"type": "character", "xml:id": key})
        SubElement(agent, "ttm:name", type="alias").text = name
    body = SubElement(root, "body")
    for number, event in enumerate(script.events, 1):
        attributes = {
            "xml:id": f"event{number}",
            "begin": clock(event.start_ms) if script.timed else "",
            "end": clock(event.end_ms) if script.timed else "",
            "ttm:agent": agents.get(event.character, ""),
            "daptm:represents": _DIALOGUE,
            "daptm:onScreen": event.on_screen,
        }
        div = SubElement(body, "div", {key: value for key, value in attributes.items() if value})
        _add_texts(div, event, script)
    indent(root)
    document: bytes = tostring(root, "UTF-8", xml_declaration=True)
    return document + b"\n"


def _root(script: DubbingScript) -> Element:
    # Prefixes are spelled out because ElementTree's own are registered for the whole process.
    root = Element(
        "tt",
        {
            "xmlns": _TTML,
            "xmlns:ttp": f"{_TTML}#parameter",
            "xmlns:ttm": f"{_TTML}#metadata",
            "xmlns:daptm": f"{_TTML}/profile/dapt#metadata",
            "ttp:contentProfiles": f"{_TTML}/profile/dapt1.0/content",
            "xml:lang": script.settings.engine.target_language,
            "daptm:langSrc": script.settings.engine.source_language,
            "daptm:scriptType": "preRecording",
            "daptm:scriptRepresents": _DIALOGUE,
        },
    )
    if script.settings.frame_rate:
        rate = Fraction(script.settings.frame_rate)
        nominal = max(round(rate), 1)
        root.set("ttp:frameRate", str(nominal))
        if (multiplier := rate / nominal) != 1:
            root.set("ttp:frameRateMultiplier", f"{multiplier.numerator} {multiplier.denominator}")
    return root


def _add_texts(div: Element, event: Event, script: DubbingScript) -> None:
    source, target = script.settings.engine.source_language, script.settings.engine.target_language
    if event.note:
        SubElement(div, "ttm:desc", {"daptm:descType": "x-note"}).text = event.note
    for language, text in ((source, event.source), (target, event.dub)):
        if text:
            SubElement(div, "p", {"xml:lang": language, "daptm:langSrc": source}).text = text
