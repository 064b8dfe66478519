"""What a video holds besides its picture: text subtitle tracks, and the frame rate."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

lazy from av.container import InputContainer
lazy from av.packet import Packet
lazy from av.subtitles.stream import SubtitleStream

from dubeditor.errors import DubError, FileError
from dubeditor.formats.alignment.transcript import check_length
from dubeditor.formats.files import MAX_FILE_BYTES, check_cue_count, clean
from dubeditor.formats.options import ReadOptions, SeveralTracksError
from dubeditor.formats.reading import Reading
from dubeditor.formats.subtitles import ass
from dubeditor.formats.subtitles.rolling import unroll
from dubeditor.formats.subtitles.tags import cue_markup
from dubeditor.media.container import opened
from dubeditor.script.cue import Cue
from dubeditor.speech import languages

_ASS = ("ass", "ssa")
_TEXT = (*_ASS, "subrip", "srt", "text", "webvtt", "mov_text")
# Matroska names languages by ISO 639-2/B, and containers by the macrolanguage.
_OTHER_CODES = {
    "alb": "sq", "arm": "hy", "baq": "eu", "chi": "zh", "cze": "cs", "dut": "nl", "fas": "fa",
    "fre": "fr", "geo": "ka", "ger": "de", "gre": "el", "ice": "is", "lav": "lv", "mac": "mk",
    "may": "ms", "msa": "ms", "nor": "nb", "per": "fa", "rum": "ro", "slo": "sk", "swa": "sw",
    "wel": "cy", "zho": "zh",
}  # fmt: skip
_FONT_OVERRIDE = re.compile(r"\{\\(?:fs|fn|\d[ca])[^{}]*\}")
# A third of the distance between 23.976 and 24.
_RATE_TOLERANCE = Fraction(1, 3000)


def subtitle_tracks(path: Path) -> list[str]:
    """The names of the text tracks, in the order that `ReadOptions.track` counts them."""
    with opened(path) as container:
        return [_name(stream) for stream in _text_streams(container)]


def read_track(path: Path, options: ReadOptions, language: str | None) -> list[Cue]:
    """The chosen track, or else the only full one that can be in `language`."""
    with opened(path) as container:
        streams = _text_streams(container)
        if not streams and container.streams.subtitles:
            raise FileError(path, "its subtitles are pictures, not text; add a subtitle file")
        if not streams:
            raise FileError(path, "it has no subtitle track; add a script or subtitle file")
        stream = _choose(path, streams, options.track, language)
        events = list(_events(path, container, stream, options.encoding or "utf-8"))
        if stream.codec_context.name in _ASS:
            cues = _ass_cues(path, stream.codec_context.extradata or b"", events)
        else:
            cues = unroll([Cue(start, end, cue_markup(text)) for start, end, text in events])
        if not any(cue.text for cue in cues):
            raise FileError(path, f"the subtitle track “{_name(stream)}” is empty")
    return sorted((cue for cue in cues if cue.text), key=lambda cue: cue.start_ms)


def frame_rate(path: Path) -> Fraction | None:
    """None for sound alone, and for a file that cannot be read."""
    try:
        with opened(path) as container:
            rates = [
                stream.guessed_rate or stream.average_rate
                for stream in container.streams.video
                if not stream.disposition & type(stream.disposition).attached_pic
            ]
    except FileError:
        return None
    if not rates or not rates[0]:
        return None
    # Containers that count in milliseconds only come close to the rate.
    rate = Fraction(rates[0].numerator, rates[0].denominator)
    exact = (Fraction(round(rate)), Fraction(round(rate * Fraction(1001, 1000)) * 1000, 1001))
    return next((near for near in exact if abs(near / rate - 1) < _RATE_TOLERANCE), rate)


def _text_streams(container: InputContainer) -> list[SubtitleStream]:
    streams = container.streams.subtitles
    return [each for each in streams if each.codec_context and each.codec_context.name in _TEXT]


def _language(stream: SubtitleStream) -> str | None:
    """As a two-letter code where one is known."""
    tag = (stream.language or "und").lower().partition("-")[0]
    known = {entry.iso3: entry.base for entry in languages.languages()} | _OTHER_CODES
    return None if tag in ("und", "mul", "mis") else known.get(tag, tag)


def _title(stream: SubtitleStream) -> str:
    return " ".join((stream.metadata.get("title") or stream.metadata.get("name", "")).split())


def _is_forced(stream: SubtitleStream) -> bool:
    """Such a track has only signs and foreign speech."""
    flagged = stream.disposition & type(stream.disposition).forced
    return bool(flagged) or re.search(r"\b(?:forced|signs)\b", _title(stream), re.I) is not None


def _name(stream: SubtitleStream) -> str:
    code = _language(stream)
    try:
        spoken = languages.language(code).name if code else "Unknown language"
    except DubError:
        spoken = str(code)
    title = _title(stream)[:80] or ("forced" if _is_forced(stream) else "")
    return f"{spoken} ({title})" if title and title != spoken else spoken


def _choose(
    path: Path, streams: Sequence[SubtitleStream], track: int | None, language: str | None
) -> SubtitleStream:
    if track is None:
        wanted = language and languages.language(language).base
        full = [stream for stream in streams if not _is_forced(stream)]
        fitting = [stream for stream in full if not wanted or _language(stream) == wanted]
        fitting = fitting or [stream for stream in full if _language(stream) is None]
        if len(fitting) == 1:
            return fitting[0]
    elif 0 <= track < len(streams):
        return streams[track]
    names = [_name(stream) for stream in streams]
    listed = ", ".join(f"{number}. {name}" for number, name in enumerate(names, 1))
    raise SeveralTracksError(path, f"choose which subtitle track is the source: {listed}", names)


def _events(
    path: Path, container: InputContainer, stream: SubtitleStream, encoding: str
) -> Iterator[tuple[int, int, str]]:
    """Start, end and text, as the track stores it."""
    for other in container.streams:  # so that the picture is skipped, not read
        if other.index != stream.index:
            other.discard = type(other.discard).all
    size = count = 0
    for packet in container.demux(stream):
        if packet.pts is None or not packet.size or not stream.time_base:
            continue
        size += packet.size
        if size > MAX_FILE_BYTES:
            raise FileError(
                path, f"the track is larger than the limit of {MAX_FILE_BYTES >> 20} MB"
            )
        try:
            text = _text(stream, packet, encoding)
        except (UnicodeError, LookupError) as error:
            raise FileError(path, f"the track is not in {encoding}; set its encoding") from error
        if text.strip():
            count += 1
            check_cue_count(path, count)
            ticks = packet.pts, packet.pts + max(packet.duration or 0, 0)
            start, end = (max(round(tick * stream.time_base * 1000), 0) for tick in ticks)
            if stream.codec_context.name not in _ASS:  # whose drawings may be long
                check_length(path, text, start)
            yield start, end, text


def _text(stream: SubtitleStream, packet: Packet[SubtitleStream], encoding: str) -> str:
    if stream.codec_context.name != "mov_text":
        return clean(bytes(packet).decode(encoding)).replace("\r\n", "\n")
    # MP4 keeps styles apart from the text. The decoder makes an ASS event of both.
    events = (getattr(part, "ass", b"") for part in stream.decode(packet))
    text = clean(b"\n".join(event.split(b",", 8)[-1] for event in events).decode())
    *styled, rest = _FONT_OVERRIDE.sub("", text).split(r"{\r}")
    return "".join(run + _switched_off(run) for run in styled) + rest


def _switched_off(run: str) -> str:
    return "".join(rf"{{\{style}0}}" for style in "ubi" if rf"{{\{style}1}}" in run)


def _ass_cues(path: Path, header: bytes, events: Sequence[tuple[int, int, str]]) -> list[Cue]:
    """Matroska keeps the styles in a header, and each event without its times."""
    lines = [*header.decode(errors="replace").splitlines(), "[Events]"]
    for start, end, event in events:
        _, layer, rest = [*event.replace("\n", r"\N").split(",", 2), "", ""][:3]
        lines.append(f"Dialogue: {layer},{_clock(start)},{_clock(end)},{rest}")
    return ass.read("\n".join(lines), Reading(path))


def _clock(ms: int) -> str:
    return f"{ms // 3_600_000}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}.{ms % 1000:03}"
