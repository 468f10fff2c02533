"""A command as a step of a fix, in a sentence that somebody could follow."""

from slsm_reflect.compiling import built_in
from slsm_reflect.shell.parsing import Stage, unquoted
from slsm_reflect.shell.programs import launcher_of, program_line, settings_before

_MAX_QUOTED_CHARS = 60
_MANAGER = (
    r"(?P<tool>npm|pnpm|yarn|bun|pip|uv|poetry|pipenv|gem|bundle|cargo|go|composer|brew|apt|dnf|apk|conda)"
    r"(?:[\d.]*|-get| pip| mod)"
)
_COMPOSE = r"(?:docker|podman)[ -]compose"

# Tried in order, on the words without their options.
_SENTENCES = (
    (rf"{_MANAGER} (?:install|i|ci|sync|download)(?: \.| \S*requirements\S*)?", "Install the dependencies with {tool}"),
    (rf"{_MANAGER} (?:install|i|add|get|require) (?P<what>.+)", "Install {what} with {tool}"),
    (rf"{_MANAGER} (?:uninstall|remove|rm) (?P<what>.+)", "Uninstall {what} with {tool}"),
    (rf"{_COMPOSE} (?:up|start)", "Start the containers"),
    (rf"(?:{_COMPOSE} up|(?:{_COMPOSE}|docker|podman) start) (?P<what>.+)", "Start the container {what}"),
    (r"(?:systemctl|brew services) (?P<verb>start|stop|restart|reload) (?P<what>.+)", "{verb} the service {what}"),
    (r"service (?P<what>\S+) (?P<verb>start|stop|restart|reload)", "{verb} the service {what}"),
    (r"(?:(?:ba|z|da)?sh|python[\d.]*|node|ruby) (?P<what>\S+\.\w+)(?: .*)?", "Run the script {what}"),
    (r"(?P<what>\S+\.(?:sh|py))(?: .*)?", "Run the script {what}"),
    (r"(?:source|\.) \S*activate", "Activate the virtual environment"),
    (r"(?:source|\.) (?P<what>\S+)", "Load {what} into the shell"),
    (r"export (?P<what>\w+)=.*", "Set the variable {what}"),
    (r"unset (?P<what>.+)", "Unset the variable {what}"),
    (r"rm (?P<what>.+)", "Remove {what}"),
    (r"mkdir (?P<what>.+)", "Create the folder {what}"),
    (r"touch (?P<what>.+)", "Create the file {what}"),
    (r"cp (?P<what>\S+) (?P<where>\S+)", "Copy {what} to {where}"),
    (r"mv (?P<what>\S+) (?P<where>\S+)", "Move {what} to {where}"),
    (r"chmod [ua]?\+x (?P<what>.+)", "Make {what} executable"),
    (r"chmod \S+ (?P<what>.+)", "Change the permissions of {what}"),
    (r"chown \S+ (?P<what>.+)", "Change the owner of {what}"),
    (r"(?:kill|pkill|killall|fuser) .*", "Stop the process that is in the way"),
    (r"(?:sed|perl|yq) .* (?P<what>\S+)|tee (?P<where>\S+)", "Edit {what}{where}"),
)


def step_for(stage: Stage) -> str:
    line = program_line(stage.words)
    if stage.written:
        return f"Write to {stage.written[0]}"
    operands = " ".join(unquoted(word) for word in line.split() if word[0] != "-")
    for form, sentence in _SENTENCES:
        if found := built_in(form).fullmatch(operands[:200]):
            step = sentence.format(**found.groupdict(""))
            return step[0].upper() + step[1:]
    return f"Run `{line}`" if len(line) <= _MAX_QUOTED_CHARS and "\n" not in line else "Run this command"


def step_for_retry(stage: Stage) -> str | None:
    """What stands before the program, which may be all that a retry needed: `sudo`, `NAME=value` or `uv run`."""
    ways = settings_before(stage.words) + launcher_of(stage.words).split()
    return f"Run the command with `{' '.join(ways)}` in front" if ways else None
