"""Words as graphrec compares them: without case, accents or inflection."""

import re
import threading
import unicodedata
from functools import lru_cache
from itertools import pairwise

import Stemmer

WORD = re.compile(
    r"""(?:[A-Za-z]\.){2,} | [A-Z]\.[A-Z]\b         # a dotted abbreviation
      | (?!(?<=['’])[sS]\b) [^\W_]+                  # or a word, but not the s of a possessive,
        (?: (?:&|['’](?![sS]\b)) [^\W_]+ )*          # with its inner & and apostrophes
        (?: \+\+ | \#(?!\w) )?                       # and the end of C++ or C#""",
    re.VERBOSE,
)

STOP_WORDS = frozenset(
    """a about after against all also am an and any are as at be because been before being between both but by can
    could did do does during each few for from had has have he her here him his how i if in into is it its just may me
    more most my no nor not of off on once only or other our out over own s said same says she should so some such than
    that the their them then there these they this those through to too under until up us very was we were what when
    where which while who whom why will with would you your""".split()  # noqa: SIM905
)

_IRREGULAR = {
    "men": "man", "women": "woman", "children": "child", "mice": "mouse", "geese": "goose", "teeth": "tooth",
    "wolves": "wolf", "knives": "knife", "thieves": "thief", "wives": "wife", "calves": "calf", "crises": "crisis",
    "buses": "bus", "viruses": "virus", "gases": "gas", "indices": "index", "fungi": "fungus", "news": "news",
}  # fmt: skip
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
_stemmer = Stemmer.Stemmer("english", 0)  # without its own cache, which is slower than `stem`'s
_stemmer_lock = threading.Lock()


def fold(text: str) -> str:
    """The text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).casefold().translate(_PLAIN_LETTERS)


@lru_cache(maxsize=200_000)
def bare(word: str) -> str:
    """One word, folded and without its dots."""
    return fold(word).replace(".", "")


@lru_cache(maxsize=50_000)
def singular(word: str) -> str:
    """A form that a bare word shares with its plural. Unlike a stem, it keeps `universe` from `university`."""
    word = _IRREGULAR.get(word, word)
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "news")):
        word = word[:-1]
    if word.endswith("y"):
        return f"{word[:-1]}i"
    return word[:-1] if word.endswith(("ie", "se", "xe", "ze", "he", "oe")) else word


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """The stem of a bare word."""
    with _stemmer_lock:
        return str(_stemmer.stemWord(_IRREGULAR.get(word, word)))


def words(text: str) -> list[str]:
    """The bare words of a text."""
    if text.isascii() and text.replace(" ", "").isalnum():  # as most names are
        return text.lower().split()
    return list(map(bare, WORD.findall(text)))


def signs(name: str) -> str:
    """What is part of a name though its words lack it: the end of `Disney+`, or the vowel signs of Indian scripts."""
    ending = name[len(name.rstrip("+*")) :]
    if name.isascii():
        return ending
    marks = (mark for letter, mark in pairwise(fold(name)) if letter.isalpha() and unicodedata.category(mark)[0] == "M")
    return "".join(marks) + ending


def stems(text: str) -> list[str]:
    """The stems of a text's words, without stop words."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]
