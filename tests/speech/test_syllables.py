import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.syllables import COMMONEST, accuracy, read_words
from dubeditor.errors import DubError
from dubeditor.speech.languages import languages
from dubeditor.speech.syllables import Counter, syllable_counter

TARGETS = [
    ("en", 0.985),
    ("de", 0.985),
    ("es", 0.985),
    ("fr", 0.97),
    ("da", 0.90),
    ("sv", 0.983),
    pytest.param(
        "sv",
        0.985,
        marks=pytest.mark.xfail(strict=True, reason="five words short; see docs/syllables.md"),
    ),
]


@pytest.mark.parametrize(("code", "target"), TARGETS)
def test_common_words_agree_with_pronouncing_dictionaries(shared_data, code, target):
    words = read_words(shared_data / "syllables" / f"{code}.tsv")[:COMMONEST]
    assert accuracy(syllable_counter(code), words) >= target


@pytest.mark.parametrize(
    ("code", "text", "syllables"),
    [
        ("en", "A quiet riot in the stadium.", 10),
        ("en", "I-I don't know.", 4),
        ("en", "W-w-what?", 3),
        ("en", "Th-that’s my T-shirt", 5),
        ("en", "mother-in-law", 4),
        ("en", "Shh! Mm-hmm. Nooooo!", 4),
        ("en", "wait...what—now", 3),
        ("en", "yes/no", 2),
        ("en", "(OFF) <i>Hel</i>lo [door slams] {\\an8}there", 3),
        ("en", "Go (she laughs (twice)) home", 2),
        ("en", "x < y and y > z", 5),
        ("en", "Tell us about the US", 7),
        ("de", "Wie geht's? Geht 's gut? So 'ne Gnade!", 8),
        ("de", "(lacht) Der FBI-Agent", 6),
        ("es", "¿Vais a las ruinas algún día?", 9),
        ("fr", "Qu'il boive de l’eau !", 4),
        ("fr", "l' eau", 1),
        ("fr", "Vas-y, McDonald !", 5),
        ("ro", "copiii", 3),
        ("nb", "jeg vet", 2),
        ("fr", "Y a-t-il du bruit ? Est-ce lui ?", 7),
        ("fr", "e\u0301te\u0301", 2),
        ("it", "un milione", 4),
        ("pt-BR", "É a porta", 4),
        ("ro", "s-a dus într-un oraș", 6),
        ("pl", "w domu z tobą", 4),
        ("cs", "Strč prst skrz krk, vlk v lese", 7),
        ("hr", "prst i vrt", 3),
        ("ru", "Я иду в школу с 5 друзьями", 9),
        ("zh", "你好，我是学生。（笑）", 6),
        ("ko", "안녕하세요!", 5),
        ("hi", "नमस्ते", 3),
        ("tr", "İSTANBUL", 3),
    ],
)
def test_lines(code, text, syllables):
    assert syllable_counter(code)(text) == syllables


@pytest.mark.parametrize(
    ("code", "written", "said"),
    [
        ("en", "at 3:30", "at three thirty"),
        ("en", "at 7:00", "at seven o'clock"),
        ("en", "10:05 p.m.", "ten oh five pee em"),
        ("en", "7:00am or 9pm", "seven ay em or nine pee em"),
        ("en", "the 21st", "the twenty first"),
        ("en", "in 1984.", "in nineteen eighty four"),
        ("en", "2024, 2005", "twenty twenty four, two thousand five"),
        ("en", "the 1990s", "the nineteen nineties"),
        ("en", "1,984 men", "one thousand nine hundred eighty four men"),
        ("en", "$1,000,000", "one million dollars"),
        ("en", "$5.50", "five dollars fifty"),
        ("en", "3.5%", "three point five percent"),
        ("en", "5km", "five kilometers"),
        ("en", "Mr. & Mrs. Li, Ms. Day", "mister and missus lee, miz day"),
        ("en", "Dr. No vs. Sgt. Bo Jr., etc.", "doctor no versus sergeant bo junior et cetera"),
        ("en", "the FBI, the U.S.A.", "the f b i, the u s a"),
        ("en", "Henry VIII", "Henry eighth"),
        ("en", "- 5 more", "five more"),
        ("de", "z. B. Dr. Lang usw.", "zum Beispiel Doktor Lang und so weiter"),
        ("de", "Z.B. die USA", "zum Beispiel die u es a"),
        ("de", "um 15.30 Uhr", "um fünfzehn Uhr dreißig"),
        ("de", "um 8:00", "um acht Uhr"),
        ("de", "am 3. Mai 1984", "am dritten Mai neunzehnhundertvierundachtzig"),
        ("de", "Ich bin 30. Und du?", "Ich bin dreißig. Und du?"),
        ("de", "20.000 €", "zwanzigtausend Euro"),
        ("de", "2,50 €", "zwei Euro fünfzig"),
        ("de", "das BKA", "das be ka a"),
        ("fr", "M. Roux, à 15h30", "monsieur Roux, à quinze heures trente"),
        ("fr", "10\u202f000 €, 50 %", "dix mille euros, cinquante pour cent"),
        ("fr", "le 2e, le FBI", "le deuxième, le effe bé i"),
        ("es", "Sra. Paz, EE. UU.", "señora Paz, Estados Unidos"),
        ("es", "$5 o $1", "cinco dólares o un dólar"),
        ("es", "el 1.º", "el primero"),
        ("sv", "t.ex. 50 kr den 3:e", "till exempel femti kronor den tredje"),
        ("da", "f.eks. den 5. maj", "for eksempel den femte maj"),
    ],
)
def test_shorthand_counts_as_it_is_said(code, written, said):
    count = syllable_counter(code)
    assert count(written) == count(said)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "Give it to us, Mr. Who, or I call the FBI at 9 am."),
        ("en", "Henry VIII is on TV"),
        ("de", "Er ist z. B. am 3. Mai in die USA gezogen."),
        ("fr", "Il a vu le FBI à 15h30."),
        ("sv", "Vi är två."),
    ],
)
def test_capitals_change_nothing(code, text):
    count = syllable_counter(code)
    assert count(text.upper()) == count(text)


@pytest.mark.parametrize("language", languages(), ids=lambda language: language.code)
def test_every_language_reads_numbers_and_no_punctuation(language):
    count = syllable_counter(language.code)
    assert count("- … / ♪ ♫ 😀 ❤️ *** ?! — « » \" ' _ # \\ | ~ .") == 0
    assert 2 <= count("47") <= 8


@given(st.text(), st.sampled_from(["en", "de", "fr"]), st.sampled_from(Counter))
def test_any_text_has_a_count_that_a_direction_leaves_alone(text, code, counter):
    count = syllable_counter(code, counter)
    assert count(f"[sighs] {text}") == count(text)


def test_threads_do_not_hear_each_others_voices():
    def total(code):
        return sum(syllable_counter(code)(f"{n}") for n in range(300, 600))

    # A region has its own cache, so neither run is answered from the other's.
    with ThreadPoolExecutor() as pool:
        together = list(pool.map(total, ["en-CA", "es-MX", "de-AT"]))
    assert together == [total("en"), total("es"), total("de")]


def test_pyphen_counts_hyphenation_points():
    assert syllable_counter("en", Counter.PYPHEN)("(OFF) About the translation - ♪") == 5


def test_pyphen_names_a_language_it_lacks():
    with pytest.raises(DubError, match="no dictionary for Finnish"):
        syllable_counter("fi", Counter.PYPHEN)


def test_counting_prints_nothing():
    script = (
        "from dubeditor.speech.syllables import *\n"
        "for language in languages.languages(): syllable_counter(language.code)('taxi 12')"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert result.stdout + result.stderr == b""
