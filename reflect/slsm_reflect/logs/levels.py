"""How logs spell their levels."""

from slsm_reflect.events import Level

_SPELLINGS = {
    Level.DEBUG: "trace trc trce trac debug dbg dbug debu verbose vrb vbs fine finer finest silly",
    Level.INFO: "info inf information informational",
    Level.NOTICE: "notice note noti",
    Level.WARNING: "warn warning wrn",
    Level.ERROR: "error err erro eror severe",
    Level.FATAL: "fatal fata ftl critical crit crt alert emerg emergency panic pani dpanic",
}
# As java.util.logging and PostgreSQL translate them. The latter's FATAL ends only a connection.
TRANSLATIONS = {
    Level.DEBUG: "FEIN PRÉCIS DETALLADO 详细 詳細 ОТЛАДКА",
    Level.INFO: """INFOS INFORMACIÓN INFORMAZIONI INFORMAÇÕES BİLGİ DZIENNIK ИНФОРМАЦИЯ СООБЩЕНИЕ
        信息 資訊 日志 情報 정보""",
    Level.NOTICE: "HINWEIS NOTA ЗАМЕЧАНИЕ 注意",
    Level.WARNING: """WARNUNG AVERTISSEMENT ATTENTION ADVERTENCIA AVVERTENZA ATTENZIONE ADVERTÊNCIA AVISO VARNING
        WAARSCHUWING OSTRZEŻENIE UYARI ПРЕДУПРЕЖДЕНИЕ 警告 경고""",
    Level.ERROR: """FEHLER SCHWERWIEGEND ERREUR GRAVE ERRORE FATALE ALLVARLIG FOUT BŁĄD KATASTROFALNY HATA ОШИБКА ВАЖНО
        错误 錯誤 严重 嚴重 致命错误 エラー 重大 致命的 오류 심각""",
}
# In any other case these are ordinary words.
_IN_CAPITALS = {
    Level.INFO: "LOG NOISE SUCCESS II",
    Level.NOTICE: "NTC",
    Level.WARNING: "WAR WW",
    Level.ERROR: "EE",
    Level.FATAL: "FAT CRI EMG",
}


def _by_word(*tables: dict[Level, str]) -> dict[str, Level]:
    return {word: level for table in tables for level, words in table.items() for word in words.lower().split()}


WORDS, CAPITALS = _by_word(_SPELLINGS, TRANSLATIONS), _by_word(_IN_CAPITALS)
LETTERS = {
    **dict.fromkeys("DVT", Level.DEBUG),
    "I": Level.INFO,
    "N": Level.NOTICE,
    "W": Level.WARNING,
    "E": Level.ERROR,
    **dict.fromkeys("FC", Level.FATAL),
}

# These mean a level only where a format says that one stands.
_IN_A_LEVEL_FIELD = {
    **WORDS,
    **CAPITALS,
    **{letter.lower(): level for letter, level in LETTERS.items()},
    ".": Level.DEBUG,
    **dict.fromkeys(("system", "http", "config", "normal", "progress", "*", "-"), Level.INFO),
    "deprecated": Level.WARNING,
    **dict.fromkeys(("fail", "crash", "exception", "parse error", "recoverable fatal error"), Level.ERROR),
    "fatal error": Level.FATAL,
}


def level_named(name: str) -> Level | None:
    """Also reads the numbers of syslog, pino and Monolog, and names with a rank such as DEBUG2 or ERROR+4."""
    name = name.strip().lower().removesuffix(".0")
    if name.isascii() and name.isdigit() and len(name) <= 3:
        return _of_number(int(name))
    return _IN_A_LEVEL_FIELD.get(name.rstrip("+0123456789"))


def level_of_priority(priority: int) -> Level | None:
    """Programs' stderr arrives in syslog and the journal as "info" or "notice", so those two state nothing."""
    return (Level.FATAL, Level.FATAL, Level.FATAL, Level.ERROR, Level.WARNING, None, None, Level.DEBUG)[priority % 8]


def level_of_small_number(number: int) -> Level | None:
    """Where nothing says that the scale is syslog's. Others count up from debug, and syslog's 0 to 2 are rare.

    Both call 3 an error. They disagree on 4, so that states nothing.
    """
    return (Level.DEBUG, Level.INFO, Level.WARNING, Level.ERROR, None, Level.NOTICE, Level.INFO, Level.DEBUG)[number]


def level_of_status(status: str) -> Level:
    return Level.ERROR if status.startswith("5") else Level.INFO


def _of_number(number: int) -> Level:
    if number < 8:
        return level_of_priority(number) or (Level.NOTICE if number == 5 else Level.INFO)
    return ranked(number, (30, 40, 50, 60) if number < 100 else (200, 300, 400, 500))


def ranked(number: int, starts: tuple[int, int, int, int]) -> Level:
    """Given where INFO and each higher level start."""
    return (Level.DEBUG, Level.INFO, Level.WARNING, Level.ERROR, Level.FATAL)[sum(number >= start for start in starts)]
