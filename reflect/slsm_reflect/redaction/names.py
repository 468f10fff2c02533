"""What a name says of the value beside it: `DB_PASSWORD`, `--api-key`, `cache_key`, `request id`."""

from enum import Enum, auto
from functools import lru_cache

from slsm_reflect.compiling import lazy


class Holds(Enum):
    PASSWORD = auto()  # which may be any word
    CREDENTIAL = auto()  # a token or a secret, unless it is the name of one
    CODE = auto()  # a few digits
    KEY = auto()  # a secret about as often as an id


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# A word may have another joined to its start, as PGPASSWORD has.
_PASSWORDS = _words("""
    password passwd passphrase passcode pass pwd pswd bindpw rootpw masterauth mnemonic
    passwort kennwort wachtwoord senha contraseña contrasena motdepasse пароль 密码 パスワード
""")
_OTHER_PASSES = _words("bypass compass surpass overpass trespass askpass multipass renderpass subpass oldpwd")
_KEYS_THAT_OPEN = _words("""
    api access private account license licence signing encryption master app auth subscription secret deploy unseal
    activation
""")
_CREDENTIALS = (
    *_words("secret token credential credentials creds jsessionid phpsessid"),
    *(f"{kind}key" for kind in _KEYS_THAT_OPEN),
)
_WHOLE_WORDS = {
    **dict.fromkeys(_words("pw psk"), Holds.PASSWORD),
    **dict.fromkeys(_words("pin otp totp cvv cvc"), Holds.CODE),
    **dict.fromkeys(_words("key auth sig signature session sessionid sid hmac jwt salt appid pat ticket"), Holds.KEY),
}
# After one of those words, these make it something about the secret.
_ABOUT = frozenset(
    _words("""
    id ids name names file path dir url uri endpoint type kind method mode policy length len size count limit min max
    at expiry expires ttl timeout version algorithm encoding encoder hasher encryption field ref arn stdin fd prompt
    error fail failed failure
""")
)
_HASHES = _words("""
    id uid uuid guid ulid ksuid kid sha md5 h1 rev ref hash digest checksum commit etag fingerprint integrity nonce
    serial cursor handle boundary pubkey public
""")
_THINGS = _words("""
    address artifact asset attachment batch blob block bucket build cache call challenge channel chunk cluster
    completion container conversation correlation deployment device doc document entity event execution file folder
    idempotency image imei index inode instance invoice item job lock message node object offset operation order org
    partition peer playlist price product project queue record request resource row run shard snapshot snowflake span
    task tenant thread timestamp tmp trace tracking transaction upload version video volume wallet workflow
""")
_ID_WORDS = frozenset((*_HASHES, *_THINGS))
_KEYS_THAT_FIND = _ID_WORDS | {*_words("primary foreign sort routing host recv gpg rsa dedup unique dup duplicate")}

# Prefixes that providers give to ids and to keys that are meant to be public.
ID_PREFIXES = ("cs_", "pk_", "req_", "msg_", "evt_", "resp_", "toolu_", "chatcmpl-", "user_", "sub_", "txn_")

STEMS = (
    *_words("pass pw pswd psk secret token cred sess key auth sig hmac jwt salt appid sid _pat ticket pin otp"),
    *_words("cvv cvc n_code y_code mnemonic kennwort wachtwoord senha contrase пароль 密码 パスワード"),
)

_WORD = lazy(r"(?i: md5 | h1 )(?![a-z]) | [A-Z]?[^\W\d_A-Z]++ | [A-Z]+(?![a-z])")


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


@lru_cache(maxsize=1024)
def held_by(name: str) -> tuple[Holds | None, bool]:
    """By its last telling word; and whether other words follow that one, as in `STRIPE_SECRET_LIVE`."""
    words = words_of(name)
    if words[-2:] in (["session", "id"], ["secret", "id"], ["app", "id"]):
        return Holds.CREDENTIAL if words[-2] == "session" else Holds.KEY, True
    for index in reversed(range(len(words))):
        if words[index] in _ABOUT:
            break
        if holds := _held_by_word(words[index], words[index - 1] if index else ""):
            return holds, not {"confirmation", "confirm", "base", "value"}.issuperset(words[index + 1 :])
    return None, False


def _held_by_word(word: str, previous: str) -> Holds | None:
    if word.endswith(_PASSWORDS) and word not in _OTHER_PASSES:
        return None if previous == "no" else Holds.PASSWORD
    if word == "code" and previous in ("verification", "security", "recovery", "mfa", "sms"):
        return Holds.CODE
    if word.endswith(_CREDENTIALS) or (word == "key" and previous in _KEYS_THAT_OPEN):
        return Holds.CREDENTIAL
    return None if word == "key" and previous in _KEYS_THAT_FIND else _WHOLE_WORDS.get(word)


def names_an_id(word: str) -> bool:
    """Whether what follows this word is an id or a hash, however random it looks."""
    return word in _ID_WORDS or word.removesuffix("s") in _ID_WORDS


def speaks_of_secret(words: list[str]) -> bool:
    return any(word in ("bearer", "login") or held_by(word)[0] in (Holds.PASSWORD, Holds.CREDENTIAL) for word in words)
