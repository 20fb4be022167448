"""Which language a text is in, judged from its function words and its spelling.

It needs no model, so a question pays nothing for it. Languages other than English and Polish are
recognised only so that they are not read with the wrong rules.
"""

import re
from collections import Counter

_SAMPLE_LENGTH = 3_000
_LEAD = 1.5
"""How many times the runner-up's score the winner needs."""

_FUNCTION_WORDS = {
    "en": "the of and in is are was were that for with from what how does did which why who when where has "
    "have had this these it its be been at not or as an between their will would to by on",
    "pl": "w z na się nie jest że oraz jak co czy dla przez od po za przy są jaki jakie jaka który która "
    "które czego kto gdzie kiedy dlaczego ile między ze we lub ale tym tego jako ma był była do i o to",
    "de": "der die das und ist nicht von mit den dem des ein eine für auf zu im wie sich werden wird auch in",
    "fr": "le la les des et est une un du dans pour que qui sur pas au aux sont avec de en ce",
    "es": "el la los las y es una un del en para que por con se al como más de su",
    "it": "il la gli di che è una un del della per con non sono nel alla più le in e",
    "pt": "os as é uma um do da dos das em para que com não ao mais de no na e",
    "nl": "de het een en van is niet dat op voor met zijn te aan ook wordt in",
    "cs": "se je že na v ve pro jsou jako ale nebo který které byl také při podle do z o",
}
_LANGUAGES_OF = {
    word: [language for language, words in _FUNCTION_WORDS.items() if word in words.split()]
    for word in " ".join(_FUNCTION_WORDS.values()).split()
}
_SPELLING = {
    "en": re.compile(
        r"th|wh|gh|ee|oo|ou|ea|oi|ck|(?:tion|ing|ed|ment|ity|ness|ship|ce|[^aiuyo])s$|"
        r"(?:tion|ing|ed|ity|ly|ness)$"
    ),
    "pl": re.compile(
        r"[ąćęłńśźż]|ó[wjr]|cz|sz|rz|dz|cj|[wk]i[ae]|(?:ow[aeyio]|nych|ych|ego|uje|ni[aeu]|ii|[nzpt]u|"
        r"eny|ami|[ck][ai])$"
    ),
    "cs": re.compile(r"[ěřů]"),
    "uk": re.compile(r"[іїєґ]"),
    "ru": re.compile(r"[ыэъё]"),
}
_WORD = re.compile(r"[^\W\d_]+")
_ADDRESS = re.compile(r"https?://\S+|\S+@\S+")


def detect_language(text: str) -> str | None:
    """Return the ISO 639-1 code of a text's language, or None when it is uncertain.

    >>> detect_language("Sanctions worsened inflation."), detect_language("ceny gazu")
    ('en', 'pl')
    >>> detect_language("Gazprom 2024") is None
    True
    """
    scores: Counter[str] = Counter()
    for word in _WORD.findall(_ADDRESS.sub(" ", _sample(text)).lower()):
        if languages := _LANGUAGES_OF.get(word):
            scores.update(dict.fromkeys(languages, 12 // len(languages)))
        else:
            scores.update({language: 3 for language, marks in _SPELLING.items() if marks.search(word)})
    (language, best), (_, second) = [*scores.most_common(2), ("", 0), ("", 0)][:2]
    return language if best and best >= _LEAD * second else None


def _sample(text: str) -> str:
    """Take the start, the middle and the end, since a text may open with a letterhead or an abstract."""
    if len(text) <= _SAMPLE_LENGTH:
        return text
    part, middle = _SAMPLE_LENGTH // 3, len(text) // 2
    return " ".join((text[:part], text[middle : middle + part], text[-part:]))
