"""The few words whose meaning matters for joining cues, breaking lines and finding speakers."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that lean on the next one, so that a sentence hardly ever ends with them.
_LEANING = {
    "da": word_set("en et og eller men at som hvis fordi min din sin vores"),
    "de": word_set(
        "der die den dem des eine einen einem einer eines und oder aber dass weil wenn ob im am"
        " zum zur vom beim ins für von meine meinen meinem deine deinen seine seinen kein keinen"
    ),
    "en": word_set("a an the and or but of my your our their its if because than very into from"),
    "es": word_set(
        "el la los las un una unos unas y e o pero que de del al a en con por para mi su"
        " tu mis tus sus lo"
    ),
    "fr": word_set(
        "le la les un une des du de au aux et ou mais que à en dans pour par sur mon ma mes ton ta"
        " tes sa ses ce cette ne je"
    ),
    "it": word_set("il lo la i gli le un una e o ma che di del della a al alla da in con per"),
    "nl": word_set("de het een en of maar omdat als mijn jouw"),
    "pt": word_set("o a os as um uma e ou mas que de do da dos das em no na ao com por para"),
    "sv": word_set("en ett och eller men att som eftersom min din sin vår"),
}

# Words that begin a phrase, though they may also end a sentence.
_OPENING = {
    "da": word_set("i på til med for af om fra når"),
    "de": word_set("das ein in an auf aus bei mit nach zu um über als wie"),
    "en": word_set("to in on at for with by about as that which who when while where so i"),
    "es": word_set("como cuando donde si sin porque no se me te lo le"),
    "fr": word_set("qui quand si comme avec sans il elle on tu"),
    "sv": word_set("i på till med för av om från när"),
}

TITLES = word_set("mr mrs ms dr prof st sr sra srta dra mme mlle hr fr sig capt lt sgt")

# Said before a colon, these introduce a remark and name nobody.
NOT_NAMES = word_set(
    """
    listen look remember note warning caution attention danger important wait see hey ok okay yes
    no well so now then first second third firstly secondly finally next question answer problem
    example fact rule step lesson plan tip hint reminder update correction translation subject
    result reason conclusion summary status objective target mission location time date error alert
    again also plus please seriously honestly ps chapter part episode news thing truth point deal
    i i'm you we he she it it's they me this that that's here here's there what why how is are was
    say says said think imagine consider guess repeat to in at for one two three
    hör hört schau achtung warnung frage antwort hinweis also ich du wir ist sagte beispiel
    escucha mira oye recuerda atención nota pregunta respuesta aviso ojo es dijo ejemplo
    écoute écoutez regarde regardez remarque réponse bref je tu nous est dit exemple
    ascolta guarda attenzione domanda escuta olha atenção lyssna titta obs hør se
    słuchaj uwaga слушай смотри внимание вопрос ответ
    """
)
UNSPACED_NOT_NAMES = word_set("说 說 问 問 是 听 聽 我 你 他 她 注意 记住 記住 警告")

# Speakers that captions name by their part.
ROLES = word_set("man woman boy girl narrator announcer reporter voice both all crowd")


def leaning_words(language: str) -> frozenset[str]:
    return _LEANING.get(language[:2].lower(), frozenset())


def opening_words(language: str) -> frozenset[str]:
    return _OPENING.get(language[:2].lower(), frozenset())


def is_title(word: str) -> bool:
    """Whether the full stop of `word` belongs to a title such as "Dr."."""
    return word.endswith(".") and word[0].isupper() and word[:-1].lower() in TITLES
