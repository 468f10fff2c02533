"""Taking secrets out of a playbook's entries and out of its text, and putting them back for `undo`."""

from functools import lru_cache

from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Pattern, checksum, fingerprint
from slsm_memory.playbook.entries import FIELDS, Entry, mapping, read_entry, to_entry
from slsm_memory.playbook.regexes import literal_text, without
from slsm_reflect.compiling import lazy
from slsm_reflect.hints import TYPE_CHECKING, Any
from slsm_reflect.redaction import redact, secrets_in
from slsm_reflect.rules import Rules

if TYPE_CHECKING:
    from slsm_memory.yaml_text import Document

_MADE_BY_SLSM = ("id", "drafted", "starter", "votes")
_KNOWN_KEYS = {*FIELDS, "step", "command", "helpful", "harmful", "vote", "reason"}
_COMMENT = lazy(r"(?<!\S)\#[^\r\n]*")


def redacted(value: Any, rules: Rules) -> Any:
    if isinstance(value, dict):
        return dict(_redacted_pair(key, item, rules) for key, item in value.items())
    if isinstance(value, list):
        return [redacted(item, rules) for item in value]
    return _redacted_text(value, rules) if isinstance(value, str) else value


def redacted_entry(entry: Any, rules: Rules) -> Any:
    r"""In its regex a secret becomes `\S+`. Plain redaction would also wreck a harmless `password=(\w+)`."""
    if not isinstance(entry, dict) or not isinstance(regex := entry.get("pattern"), str):
        return redacted(entry, rules)
    regex = regex.encode(errors="replace").decode()
    secrets = [value for _, value in secrets_in(literal_text(regex), rules)]
    return renewed(entry, redacted(entry | {"pattern": ""}, rules) | {"pattern": without(regex, secrets)})


def redacted_pattern(pattern: Pattern, rules: Rules) -> Pattern:
    entry = to_entry(pattern)
    is_safe = pattern.origin == "starter" or (safe := redacted_entry(entry, rules)) == entry
    return pattern if is_safe else read_entry(safe, pattern.id, pattern.origin)[0]


def renewed(old: Entry, new: Entry) -> Entry:
    """With what slsm had derived from the old regex and title derived from the new ones."""
    for key, source, derive in (("drafted", "pattern", checksum), ("fingerprint", "title", fingerprint)):
        if new.get(source) != old.get(source) and str(old.get(key)) == derive(str(old.get(source))):
            new = new | {key: derive(new[source])}
    return new


def scrubbed(content: bytes, rules: Rules) -> bytes:
    """A playbook's text, changed only where it has a secret."""
    from slsm_memory.yaml_text import parse_document  # whatever opens the store imports this module

    try:
        document = parse_document(content, "")
        content = _holding(document, _redacted_data(document.data, rules))
    except SlsmError:
        return _encoded(redact(_decoded(content), rules))
    return _encoded(_COMMENT.sub(lambda comment: _safe_comment(comment[0], rules), _decoded(content)))


def unscrubbed(content: bytes, current: bytes, rules: Rules) -> bytes:
    """Text that was `scrubbed`, with those of its secrets that the `current` text still has."""
    from slsm_memory.yaml_text import parse_document

    comments = {_safe_comment(comment, rules): comment for comment in _COMMENT.findall(_decoded(current))}
    document, now = parse_document(content, "the earlier text"), parse_document(current, "the playbook").data
    content = _holding(document, _restored(document.data, _redacted_data(now, rules), now))
    return _encoded(_COMMENT.sub(lambda comment: comments.get(comment[0], comment[0]), _decoded(content)))


@lru_cache(maxsize=256)
def _redacted_text(text: str, rules: Rules) -> str:
    return redact(text.encode(errors="replace").decode(), rules)


def _redacted_pair(key: Any, value: Any, rules: Rules) -> tuple[Any, Any]:
    """A key of the user's own may say what its value is. And `- Log in with password: x` is a mapping to YAML."""
    if key in _MADE_BY_SLSM:
        return key, value
    if key in _KNOWN_KEYS or not isinstance(value, str | int):
        return key, redacted(value, rules)
    head, _, rest = (safe := _redacted_text(f"{key}: {value}", rules)).partition(": ")
    return (key, redacted(value, rules)) if safe == f"{key}: {value}" else (head, rest)


def _redacted_data(data: Any, rules: Rules) -> Any:
    if not isinstance(entries := mapping(data).get("patterns"), list):
        return redacted(data, rules)
    return redacted(data | {"patterns": None}, rules) | {"patterns": [redacted_entry(each, rules) for each in entries]}


def _restored(stored: Any, safe: Any, real: Any) -> Any:
    """`safe` is `real` without its secrets."""
    if safe == real or stored == safe:
        return real if stored == safe else stored
    if isinstance(stored, dict) and isinstance(real, dict):
        return {key: _restored(item, safe.get(key), real.get(key)) for key, item in stored.items()}
    if isinstance(stored, list) and isinstance(real, list):
        pairs = {_identity(item): (item, twin) for item, twin in zip(safe, real, strict=True)}
        return [_restored(item, *pairs.get(_identity(item), (None, None))) for item in stored]
    return stored


def _identity(item: Any) -> str:
    return ascii(mapping(item).get("id") or mapping(item).get("pattern") or item)


def _holding(document: "Document", data: Any) -> bytes:
    from slsm_memory.yaml_text import edited

    return document.content if data == document.data else edited(document, data)


def _safe_comment(comment: str, rules: Rules) -> str:
    """Stray bytes survive, unless they are beside a secret."""
    return redact(comment, rules) if secrets_in(comment, rules) else comment


def _decoded(content: bytes) -> str:
    return content.decode(errors="surrogateescape")


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
