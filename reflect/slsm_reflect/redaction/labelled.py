"""Secrets that stand after a name which says what they are: in settings, dumps, flags, headers and sentences."""

import re
from collections.abc import Iterator

from slsm_reflect.compiling import lazy
from slsm_reflect.redaction.looks import (
    changes_in,
    is_grouped,
    is_key,
    is_literal,
    is_opaque,
    is_prose,
    is_scrambled,
    is_unusual,
    stands_in,
)
from slsm_reflect.redaction.names import ID_PREFIXES, STEMS, Holds, held_by, words_of
from slsm_reflect.redaction.rule import (
    NEXT_LINE,
    PADDING,
    RESCANNED_CHARS,
    Secret,
    Span,
    Value,
    line_before,
    matches_of,
    value_at,
    values_after,
)

_NAME_SIGNS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"
_QUOTE = r"""(?: \\{0,3}["'] | &quot; | %22 )"""
_ALONE = r"""["']? [^\s\\"']{1,300}+ (?<![:,]) (?: ["']?\r?(?:\n|$) | \\[rn] | " )"""  # on its line

_NAME_ENDING = lazy(rf"(?:{'|'.join(STEMS)}) [\w.-]{{0,40}}+")
_SIGN = lazy(
    rf"""(?P<under> {NEXT_LINE} (?={_ALONE}) )
       | (?P<below> (?:\ is)? \ ?[:=] (?:\ [|>][-+]?)? [ \t]{{0,20}}+ {NEXT_LINE} (?={_ALONE}) )
       | (?P<in_code> (?: \ ?[=!]==? | :\ ?\w{{1,20}}\ ?= ) \ ?(?=["']) )  # a comparison, or a name with its type
       | (?P<field> {_QUOTE}? (?::(?:"[\w\\]{{1,99}}":)?(?:private|protected))? (?:\]|%5D)?
                    (?: =(?![=>]) | %(?:25)?3[ADad] | \ ?(?:=>|:=)\ {{0,3}} )
                  | {_QUOTE} \]? \ ?[:=] \ {{0,20}} | :(?=[^\s:]) )
       | (?P<spaced> [ \t]{{1,20}} (?:=(?![=>])|->) [ \t]{{0,3}} )
       | (?P<colon> (?:\ is\ generated\ for\ \S{{1,60}}?|\ )?: [ \t]{{1,20}} | {_QUOTE}? \ ?[：＝] [ \t]{{0,20}} )
       | (?P<pair> ["'],{PADDING}(?=b?["']) )
       | (?P<listed> {_QUOTE}\ (?={_QUOTE}) | ,\ (?=\S) | \ \\\r?\n[ \t]{{0,40}}+ )  # only after a flag
       | (?P<gap> \ {{1,3}}
                 (?: (?: is | was | provided | (?:\w++\ )?to | for(?:\ \S{{1,60}}){{1,3}}?\ is ):?\ )? )"""
)
# A name and a value as two fields, as in a pod's environment; an element; the dumps of PHP and Erlang; and validators.
_FAR_SIGN = lazy(
    rf"""{_QUOTE}? (?: (?:[,\s]|\\n){{1,40}} {_QUOTE}? (?i:(?:parameter)?value) {_QUOTE}? \ ?[:=]\ ?
                     | (?:\ [\w:]{{1,40}}="[^"]{{0,200}}")? > \s{{0,40}}+ (?=[^<\s]{{1,300}}+\s{{0,40}}+</|<redacted>)
                     | ;s:\d++: | ,\ ?<< | (?:\\r\\n|\r\n){{2}} | :\ rejected\ value\ \[ | \ with\ value\ (?=["'\\])
                     | [)\]],\ ?{_QUOTE}msg{_QUOTE}: [^{{}}\n]{{1,200}}? {_QUOTE}input{_QUOTE}:\ ?
                     | \n\ \ [^\n]{{1,300}}? input_value= )"""
)
_WRAPPER = lazy(r"""(?: \[(?![\^:]|\w-\w) | (?:string)?\(\d++\)\ | Some\( | \{(?=[^\s{}"']++\}(?:;|$|["'])) )?""")
_STARTS_ITEM = lazy(r"""(?: ^\s*+(?:-\ )? | \\ | =" ) $""")
_IN_SENTENCE = lazy(r"[a-z]\ $")
_SENTENCE_GOES_ON = lazy(r"[:,]?\ (?![\w.-]++[=:])[\w(<] | : | ;\ \}")
_SEARCHES = lazy(r"\b(?:e?grep|rg|ag|ack|findstr)\ [^|;&]*+$")
_USER_AND_PASSWORD = lazy(r"[\w.@-]{2,60}+ [:/] ([^\s:/]++)")
_NAME_OF_ONE = lazy(r"(?i) (?:[a-z]++[_.-])* (?:password|passwd|pass|pwd|pw|token|secret|key|creds|credentials) \d?")
_PARAMETER = lazy(r"[a-z_]++= | \w++=[^=]")
_FIELD = lazy(r"[a-z_]++=[^=]")
# In a sentence: a flag, a field, a regex, a PGP key's id, an address on a blockchain.
_NO_VALUE = lazy(r"- | [\w.]++=[^=] | .*\| | (?:[\dA-F]{16}|[\dA-F]{40}|0x[\da-fA-F]{40})$")
_LEXERS_WORDS = ("unexpected", "unrecognized", "expected", "illegal")


def _named(text: str) -> Iterator[Span]:
    position, lowered = 0, text.replace("İ", "i").lower()  # the one letter that would become two
    while ending := _NAME_ENDING.search(lowered, position):
        before, position = line_before(text, ending.start(), 100), ending.end()
        lead = before.rstrip(_NAME_SIGNS)
        name = before[len(lead) :] + text[ending.start() : position]
        if name.lower() == "key" and lead.endswith(" "):  # API key, cache key
            name = f"{lead[:-1].rpartition(' ')[2]} {name}"
        if held_by(name)[0] and (found := _value_after(text, position)):
            if span := _Label(text, name, lead).secret_in(*found):
                yield span
            position = span[1] if span else max(position, found[0].span[1] - RESCANNED_CHARS)


def _value_after(text: str, end: int) -> tuple[Value, str] | None:
    """The value after a name that ends here, and the form of what joins them."""
    far = _FAR_SIGN.match(text, end) if text[end : end + 1] not in ("=", "") else None
    if not (sign := far or _SIGN.match(text, end)):
        return None
    wrapper = _WRAPPER.match(text, sign.end())
    value = value_at(text, (wrapper or sign).end())
    return value and (value, sign.lastgroup or "field")


class _Label:
    """A name that speaks of a secret, at its place in a text."""

    def __init__(self, text: str, name: str, lead: str) -> None:
        self._text, self._name, self._lead = text, name, lead
        self._holds, self._has_suffix = held_by(name)
        self._is_compound = " " not in name and len(words_of(name)) > 1

    def secret_in(self, value: Value, form: str) -> Span | None:
        if (form == "gap" and self._lead.endswith("=")) or "arn:" in self._lead.rpartition(" ")[2]:  # it is a value
            return None
        is_flag = self._name.startswith("-") and form in ("gap", "pair", "listed")
        if form == "listed" and not is_flag:
            return None
        if self._fits(value, "flag" if is_flag else form):
            return value.span
        login = _USER_AND_PASSWORD.fullmatch(value.text)
        if login and self._name.lower().endswith(("auth", "credentials", "creds")) and _is_no_name(login[1]):
            return value.span[0] + login.start(1), value.span[1]
        return None

    def _fits(self, value: Value, form: str) -> bool:
        if form in ("under", "below"):
            return self._fits_the_next_line(value, form)
        if self._holds is Holds.CODE:
            return form != "gap" and value.text.isdigit() and (self._name[-3:].lower() != "pin") + len(value.text) > 3
        if self._holds is Holds.KEY:
            return form != "gap" and self._fits_a_key(value.text, form)
        if form == "gap":
            return self._fits_its_sentence(value)
        if form == "flag":
            is_option = value.text.startswith("-") or "=" in value.text.rstrip("=") or "ask" in self._name
            if self._holds is Holds.CREDENTIAL:
                return not is_option and is_opaque(value.text) and not _NAME_OF_ONE.fullmatch(value.text)
            return not is_option and is_unusual(value.text)
        if form == "pair" and self._lead[:-1].endswith(("', ", '", ')):  # one name among several
            return is_key(value.text)
        if self._is_other_talk(value, form):
            return False
        if self._has_suffix or not self._is_setting(value, form):
            return is_opaque(value.text)
        if self._holds is Holds.PASSWORD and self._name.lower() != "pass":
            return (is_literal if form == "field" or value.is_quoted else is_unusual)(value.text)
        takes_names = self._name.startswith("-") or self._name.endswith("Secret") or self._name in ("secret", "pass")
        return len(value.text) > 5 and (_is_no_name if takes_names else is_unusual)(value.text)

    def _fits_the_next_line(self, value: Value, form: str) -> bool:
        """With no sign after it, only a flag or a header on a line of its own names the next."""
        if value.text.startswith("-") or _PARAMETER.match(value.text) or self._holds is Holds.CODE:
            return False
        is_alone = bool(_STARTS_ITEM.search(self._lead))
        if form == "under" and not (is_alone and "-" in self._name):
            return False
        if self._holds is Holds.KEY:
            return self._fits_a_key(value.text, form)
        is_sure = form == "under" or (is_alone and self._holds is Holds.PASSWORD and not self._has_suffix)
        return (is_unusual if is_sure else is_opaque)(value.text)

    def _fits_a_key(self, value: str, form: str) -> bool:
        if self._lead.endswith(("?", "&")) and form == "field":
            return is_key(value) or is_opaque(value)
        has_parts = self._name.lower() == "key" and not value.isalnum() and not is_scrambled(value)  # as a cache's has
        return is_key(value) and not has_parts and not value.startswith(ID_PREFIXES)

    def _is_setting(self, value: Value, form: str) -> bool:
        """`password=x` can only be a secret. `failed to get token: x` and `token = x` leave room for doubt."""
        if form == "pair":
            is_last = self._text.startswith(")", value.span[1] + 1) and self._lead[:-1].endswith(("(", "(b"))
            return is_last and not held_by(value.text)[0]
        if form == "field" or value.is_quoted:
            return form != "in_code" or self._holds is Holds.PASSWORD
        if form == "spaced":  # or else it is source code
            return self._name.isupper() or "." in self._name.removeprefix("self.").removeprefix("this.")
        if _SENTENCE_GOES_ON.match(self._text, value.span[1]):
            return False
        if not self._is_compound and _IN_SENTENCE.search(self._lead):
            return self._holds is Holds.PASSWORD and "-" not in value.text
        return self._is_compound or self._holds is Holds.PASSWORD

    def _is_other_talk(self, value: Value, form: str) -> bool:
        """A complaint about the secret, its variable or its fields, a test's verdict, a lexer's token or a search."""
        words, name, lead = value.text.split(), self._name, self._lead
        is_sentence = len(words) > 1 and sum(map(is_prose, words)) > max(len(words) // 3, 1)
        is_argument = not value.is_quoted and lead.endswith(("(", ", ")) and self._text[value.span[1] :][:1] in ",)"
        return (
            (is_sentence and not (self._holds is Holds.PASSWORD and is_opaque(words[-1])))
            or (is_argument and bool(_NAME_OF_ONE.fullmatch(value.text)))
            or (name == "PASS" and form == "colon")
            or (name == "passwd" and lead.endswith("(") and "pam_" in lead)  # the program that asked
            or (form == "colon" and self._holds is Holds.CREDENTIAL and bool(_FIELD.match(value.text)))
            or (name.lower() == "token" and lead.lower().rstrip().endswith(_LEXERS_WORDS) and not is_key(value.text))
            or (form == "colon" and bool(_SEARCHES.search(lead)))
        )

    def _fits_its_sentence(self, value: Value) -> bool:
        text, name, lead = value.text.removeprefix("("), self._name, self._lead
        if self._has_suffix or _NO_VALUE.match(text):
            return False
        if self._holds is Holds.CREDENTIAL:
            is_odd_word = text.replace("-", "").isalnum() and changes_in(text) > 4 and is_opaque(text)
            is_named = name.lower() == "secret" and (value.is_quoted or "-" in text)
            return (
                is_key(text)
                or is_grouped(text)
                or (is_odd_word and not is_named and not self._is_other_talk(value, "gap"))
            )
        if name.lower() == "pass" or name == "passwd":  # a test's verdict, a compiler's pass, a command
            return is_key(text) or (name == "PASS" and "_" not in text and "." not in text and is_opaque(text))
        is_directive = self._is_compound or name.islower() != name.startswith("pass")
        ends = not _SENTENCE_GOES_ON.match(self._text, value.span[1])
        if value.is_quoted:
            return is_literal(text) and text.count(" ") < 4 and not self._is_other_talk(value, "gap")
        is_given = lead.endswith(("with ", "using ")) or (ends and text.isalnum() and (is_directive or bool(lead)))
        return is_opaque(text) or (is_given and len(text) > 7 and is_unusual(text))


def _is_no_name(value: str) -> bool:
    """For a place that may hold the name of a secret, such as `db-credentials` or `prod/tls`."""
    return is_opaque(value) or (is_unusual(value) and not (value.islower() and ("-" in value or "/" in value)))


def _fits_its_scheme(value: str, match: re.Match[str]) -> bool:
    """`Bearer` is followed by a credential or by the rest of a sentence. `basic` is an everyday word."""
    scheme = match["scheme"] or ""
    if _PARAMETER.match(value):  # parameters, which have names of their own
        return False
    is_header = bool(match["header"]) and scheme.lower() in ("bearer", "basic", "token")
    if is_header or scheme.lower() == "bearer":
        is_word = value.replace("'", "").isalpha()
        return (
            is_unusual(value) and (is_header or scheme != "bearer")
            if is_word
            else len(value) > 5 and not stands_in(value)
        )
    return is_opaque(value) and (bool(match["header"]) or len(value) > 7)


def _is_cookie(value: str, match: re.Match[str]) -> bool:
    content = value.partition("=")[2]
    return is_literal(content) and (";" in content or " " not in content.strip() or is_opaque(content.split()[0]))


LABELLED = (
    Secret(
        "cookie",
        ("cookie",),
        matches_of(
            lazy(rf"""(?i:cookie) {_QUOTE}? \]? (?:\ ?[:=]>?|,) \ ?\[? b?{_QUOTE}? ([\w.-]{{1,99}}=[^\n"'\\\]]++)"""),
            _is_cookie,
        ),
    ),
    Secret(
        "credential",
        ("authorization", "bearer", "basic"),
        values_after(
            lazy(
                rf"""(?i: (?P<header> authorization {_QUOTE}? \]? (?:\ ?[:=]>?|,|%3[AD]) \ {{0,3}} \[? (?:b?{_QUOTE})? )
                        | (?<![\w-])(?=bearer|basic) )
                     (?: (?P<scheme>[A-Za-z][\w-]{{1,17}}+) (?:\ |%20|\+|(?<=[Bb]earer)(?:=|:\ ?))
                       | (?(header)|(?!)) )"""
            ),
            _fits_its_scheme,
        ),
    ),
    Secret("value of a key", STEMS, _named),
    Secret(
        "parameter of a request",
        ("code=", "p=", "response="),
        values_after(
            lazy(r"[?&]code= | [?&]u(?:ser)?=[^&\s]{1,60}&(?P<password>p)= | ,\ ?response=(?=\")"),
            lambda value, match: is_literal(value) if match["password"] else is_key(value),
        ),
    ),
)
