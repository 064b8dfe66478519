"""Rewrite times, money, years and measures as the plain numbers and words that are said.

Only the syllables matter, so word order and endings of equal length are left as they fall.
"""

import re

from dubeditor.speech.readings import Readings, readings

_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,'’ \u00a0\u2009\u202f])\d{3}(?:\1\d{3})*(?!\d)")
_TIME = re.compile(
    r"(?<![\d.,:])(?P<hour>[01]?\d|2[0-4])(?::|\s?h\s?|\.(?=\d\d\s?(?:uhr|uur|[ap]\.?m\b)))"
    r"(?P<minute>[0-5]\d)(?![\d:])(?P<marker>\s?(?:uhr|uur|heures?|o['’]clock|[ap]\.?m)\b)?",
    re.IGNORECASE,
)
_MERIDIEM = re.compile(r"(?<=\d)\s*([ap])\.?m\b", re.IGNORECASE)
_NUMBER = r"(?P<whole>\d++)(?P<fraction>[.,]\d++)?"
_SYMBOL_FIRST = re.compile(r"([$€£¥])\s?(\d+(?:[.,]\d+)?)")
_MEASURE = re.compile(rf"(?<!\d){_NUMBER}\s?(?P<unit>[$€£¥]|(?:km/h|°?[^\W\d_]{{1,3}})(?![\w'’-]))")
_MONEY = ("$", "€", "£", "¥", "kr")
_YEAR = re.compile(r"(?<![\d.,$€£¥])(1[1-9]|20(?!0))(\d\d)(?![.,]?\d|\s?[$€£¥%])")
_PLURAL = re.compile(r"(?<=\d)['’]?s\b", re.IGNORECASE)  # "the 80s"


def spell_out_notation(text: str, base: str) -> str:
    """`base` is the bare language code."""
    said = readings(base)
    text = _TIME.sub(lambda time: _time(time, said), text)
    # Before the separators go: "1,984" is not a year.
    text = _YEAR.sub(lambda year: _year(year, said), text)
    text = _GROUPED.sub(_ungrouped, text)
    text = _SYMBOL_FIRST.sub(r"\2\1 ", text)
    text = _MEASURE.sub(lambda measure: _measure(measure, said), text)
    if base == "en":
        text = _PLURAL.sub("", _MERIDIEM.sub(r" \1 m", text))
    for written, spoken in said.ordinals:
        text = re.sub(written, spoken, text, flags=re.IGNORECASE)
    return text


def _ungrouped(number: re.Match[str]) -> str:
    digits = number[0].replace(number[1], "")
    # espeak-ng would read 1984 as a year.
    return f"1000 {digits[1:]}" if re.fullmatch("1[1-9]..", digits) else digits


def _time(time: re.Match[str], said: Readings) -> str:
    hour, marker = int(time["hour"]), time["marker"]
    if time["minute"] == "00":
        return f"{hour} {marker or said.full_hour or said.hour}"
    return f"{hour} {_pair(time['minute'], said)} {marker or said.hour}"


def _year(year: re.Match[str], said: Readings) -> str:
    century, rest = year.groups()
    if not said.hundred or (century == "20" and not said.years_in_pairs):
        return year[0]
    if rest == "00":
        return f"{century} {said.hundred}"
    return f"{century} {'' if said.years_in_pairs else said.hundred} {_pair(rest, said)}"


def _pair(digits: str, said: Readings) -> str:
    return f"{said.leading_zero} {digits[1]}" if digits[0] == "0" else digits


def _measure(measure: re.Match[str], said: Readings) -> str:
    whole, fraction, unit = measure["whole"], measure["fraction"] or "", measure["unit"].lower()
    if unit not in said.units and unit not in _MONEY:
        return measure[0]
    forms = said.units.get(unit, unit).split("|")
    if unit in _MONEY and len(fraction) == len(".50"):
        fraction = f" {int(fraction[1:]) or ''}"
    singular = whole == "1" and fraction[:1] not in (".", ",")
    amount = said.one if singular and not fraction else whole + fraction
    return f"{amount} {forms[0 if singular else -1]} "
