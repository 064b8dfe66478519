"""What dialogue lists call their columns, without case or accents."""

# Names that can mean nothing else. Words such as "timecode" around them are ignored.
CLEAR_NAMES = {
    "start": """start, in, begin, tcin, intc, starttime, timein, inicio, entrada, comienzo, debut,
        entree, anfang, beginn, startzeit, inizio, ingresso, poczatek, starttid, начало, вход,
        开始, 开始时间, 開始, 開始時間, 시작""",
    "end": """end, out, stop, finish, tcout, outtc, endtime, timeout, fin, salida, sortie, ende,
        endzeit, fine, uscita, fim, saida, eind, einde, koniec, slut, sluttid, конец, выход, 结束,
        结束时间, 終了, 終了時間, 종료""",
    "duration": """duration, dur, duracion, duree, dauer, durata, duracao, duur, czas trwania,
        varighed, длительность, 时长""",
    "character": """character, characters, character name, char, speaker, speaker name, speaker id,
        role, personaje, hablante, personnage, rolle, figur, charakter, sprecher, personaggio,
        personagem, personage, rol, roll, karakter, postac, rola, персонаж, роль, 角色, 人物, 役名,
        화자""",
    "source": """dialogue, dialog, dialogues, text, source text, original, original text,
        original dialogue, source dialogue, dialogue text, transcript, transcription, dialogo,
        texto, texto original, texte, texte original, replique, originaltext, testo, battuta, fala,
        tekst, replik, oryginal, kwestia, текст, реплика, оригинал, диалог, 台词, 对白, 原文, 台詞,
        セリフ, 대사""",
    "dub": """dub, dub text, dubbing, translation, translated text, translated dialogue, target,
        target text, adaptation, traduccion, doblaje, adaptacion, traduction, doublage, ubersetzung,
        synchrontext, traduzione, adattamento, traducao, dublagem, vertaling, oversattning,
        oversættelse, tłumaczenie, перевод, 译文, 翻译, 翻訳, 번역""",
    "on_screen": "on screen, onscreen, on off, on off screen, en pantalla, im bild, a l image",
    "note": """note, notes, comment, comments, annotation, annotations, remarks, nota, notas,
        comentarios, observaciones, remarques, commentaire, commentaires, anmerkung, anmerkungen,
        kommentar, notiz, notizen, bemerkung, bemerkungen, observacoes, opmerkingen, uwagi,
        примечание, примечания, комментарий, 备注, 備考, 비고""",
}

# Names that count only when no column has a clear one: "Line" may as well be a number.
VAGUE_NAMES = {
    "start": """timecode, time code, tc, time, timestamp, from, tiempo, codigo de tiempo, temps,
        zeit, von, tempo, tijd, tid, czas, время, таймкод, 时间, 时间码""",
    "end": "to, final, bis",
    "duration": "length",
    "character": "name, who, actor, voice, nombre, nom, nome, naam, namn, navn, имя",
    "source": "source, line, lines, subtitle, subtitles, caption, speech, sentence, utterance",
    "note": "description, direction, directions",
}

# Words that say how a time is written rather than which time it is.
FILLERS = frozenset({"timecode", "time", "code", "tc", "point", "tiempo", "de", "di", "hora"})
UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "seconds"), "s"),
    **dict.fromkeys(("ms", "msec", "milliseconds"), "ms"),
    **dict.fromkeys(("frame", "frames"), "frames"),
}
