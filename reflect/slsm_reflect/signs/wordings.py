"""Which sign a line is, by its level and its words."""

import re
from functools import cache

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level
from slsm_reflect.logs.levels import TRANSLATIONS
from slsm_reflect.logs.lines import Line
from slsm_reflect.signs.kinds import Sign

TOO_MANY_REQUESTS = "Requests are answered with 429 Too Many Requests"

_MAX_CHARS = 300
_WHOLE = r"(?:server|service|daemon|application|app|broker|system|master)"
_VERSION = r"(?:version\ |v)?\d+\.\d\S*"
_UNIT = r"(?P<name>[\w@:.\\-]+\.service)"

# The first that matches wins. Its group `name` is the service, where a process manager speaks for it.
_SERVICE_LINES = {
    Sign.KILLED: rf"""\bkilled\ process\ \d+\ \((?P<name>[^)]+) | (?:received|caught|got|by|with)\ (?:signal\ )?sigkill
        | {_WHOLE}\ (?:was\ )?killed""",
    Sign.RELOADED: rf"""^reload(?:ing|ed)\ {_UNIT} | \bsighup\b | graceful\ restart | \breconfiguring
        | \b(?:reload(?:ing|ed)|re-?reading)(?:\ \w+)?\ (?:config|settings|{_WHOLE}) | ^reload(?:ing|ed)\W*(?:$|in\ )
        | config\w*(?:\ \w+){{0,2}}\ reloaded""",
    Sign.STOPPED: rf"""^stopp(?:ing|ed)\ {_UNIT} | ^stopped:\ (?P<managed>\S+)\ \(
        | \bshutting\ down | \bis\ shut\ down
        | \b(?:normal|graceful|warm|requested|starting|initiat\w+)\ shutdown
        | \bshutdown\ (?:request|complete|initiated)
        | (?:received|caught|got|handling)\W.{{0,20}}(?:\bsig(?:term|int|quit)|signal\W+(?:15|term)|terminated\W+signal)
        | (?:killed|terminating|exiting)\ (?:with|on|by)\ signal\ 15\b
        | \bsig(?:term|int|quit)\W+received | ^(?:exiting|terminating|stopping|stopped)\W*(?:$|(?:good)?bye)
        | (?:{_WHOLE}|{_VERSION})\ (?:is\ |has\ |was\ )?(?:stopp(?:ing|ed)|terminating|exiting)\b
        | \bstopp(?:ing|ed)\ (?:\w+\ )?{_WHOLE}\b""",
    Sign.READY: rf"""^started\ {_UNIT} | ^success:\ (?P<managed>\S+)\ entered\ running
        | \bready\ (?:to\ (?:accept|handle|serve)|for\ conn) | (?:^|{_WHOLE}\ (?:is\ )?|@\S+\ )ready\W*$
        | \blistening\ (?:on|at|for) | \blisten(?::\ http|\ socket)
        | \b(?:running|serving)\ (?:\w+\ )?(?:on|at)\W+(?:http|port|\d+\.\d+\.)
        | resuming\ normal\ op | \bstart-?up\ complete | \bstarted\ \w*{_WHOLE}\ in\ \d
        | (?:{_WHOLE}|{_VERSION})\ (?:is\ |has\ )?(?:started|running)\b""",
    Sign.STARTED: rf"""^starting\ {_UNIT} | ^spawned:\ '(?P<managed>[^']+) | \bstarting\ (?:\w+\ ){{0,2}}\w*{_WHOLE}\b
        | ^starting\ [a-z][\w-]*\ (?:{_VERSION}|.{{0,12}}pid\b) | (?:^\W*\w*\W*\w+\ is|{_WHOLE}|{_VERSION})\ starting\b
        | \bstarting\ up\b | \bstart\ worker\ processes""",
}
# It is about something smaller than the service, or has not happened.
_NOT_OF_SERVICE = lazy(
    r"""(?i) \b(?:child|thread|session|job|task|client|executor\w*|plugin|consumer|not|cannot|fail\w*|if|until)\b
      | \b(?:connection|pool|worker\ (?:process\ )?\d+)\b | \b(?:GET|POST|PUT|DELETE)\ """
)
# Under a quiet level, these still say that a program is held up or turns work away.
_STRAIN = lazy(
    r"""(?i) rate.?limit(?:ed|ing|\b(?!\S|\ (?:is|set|of|remain))) | limiting\ | throttl | \bstill\ waiting
      | \bwaiting\ (?:for|on)\ .{0,30}(?:lock|connection|slot) | deadlock | \bslow\b | \btimed\ out
      | \btoo\ (?:many|long) | \bexhausted | \bexceed(?:ed|s) | \blimit\ reached | \bretrying
      | \bdropp(?:ing|ed\b(?!\W{0,3}0)) | \boverload | \b(?:refused|rejected|blocked)\b(?!\W{0,3}(?:0|false))
      | \bis\ full\b"""
)

_TRANSLATED = "|".join(TRANSLATIONS[Level.WARNING].split())
# Every line that those would take holds one of these. Native code finds such lines, and no other is parsed.
HINT = rf"""(?ix) warn | wrn | (?-i: {_TRANSLATED} | \b(?:W[W\d\]/|\ ]|WAR\b|NTC) ) | <4> | limit(?!["=_]) | throttl
    | \b(?: noti(?:ce|\b) | note\] | (?:level|priority|severity)\w*"?\ ?[:=]\ ?"?(?:4|40|300|400|13)\b
          | 429\b(?<![.,/-]...)(?<!\d:...) | waiting | deadlock | slow | timed | too\ [ml] | exhaust | exceed | retrying
          | dropp | overload | refused | rejected | blocked | is\ full | kill | sig[hiktq] | signal | graceful
          | reconfig
          | reload | re-?read | stop | shut | exiting | terminat | start(?!ed\ [gpd][eoua][tsl]) | success: | spawned:
          | ready | listen | running | serving | resuming )""".encode()


def sign_of(line: Line) -> tuple[Sign, str, str] | None:
    """Also its message, and the service that it is about if the log names one. An error can be a service's line."""
    message, level = line.text.strip(), line.verdict() or Level.DEBUG
    head = message[:_MAX_CHARS].partition("\n")[0].encode(errors="replace").decode()
    if " → " in head:
        return (Sign.NOTICE, TOO_MANY_REQUESTS, line.service) if head.endswith(" → 429") else None
    for sign, wording in _service_wordings().items():
        if (match := wording.search(head)) and (match.lastgroup or not _NOT_OF_SERVICE.search(head)):
            return sign, head, match[match.lastgroup] if match.lastgroup else line.service
    if level is Level.WARNING and message:  # its words may all be on later lines
        return Sign.WARNING, message, line.service
    is_notice = level is Level.NOTICE or (level is Level.INFO and says_strain(head))
    return (Sign.NOTICE, message, line.service) if is_notice else None


@cache
def _service_wordings() -> dict[Sign, re.Pattern[str]]:
    """Python's engine would take 0.2 ms for each line."""
    from slsm_reflect.logs.automata import machine_code

    return {sign: machine_code(f"(?ix){wording}") for sign, wording in _SERVICE_LINES.items()}


def says_strain(message: str) -> bool:
    return bool(_STRAIN.search(message))
