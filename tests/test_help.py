import click
import pytest

from slsm_cli.app import slsm as root


def commands(command, path=()):
    yield path
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), (*path, name))


@pytest.mark.parametrize("path", list(commands(root)), ids=" ".join)
def test_every_command_has_an_example_of_itself(path, home, capsys):
    root.main([*path, "--help"], prog_name="slsm", standalone_mode=False)
    assert " ".join(("slsm", *path)) in capsys.readouterr().out.partition("Examples:")[2]


@pytest.mark.parametrize(
    ("typed", "offered"), [("ref", "reflect"), ("review acc", "accept"), ("reflect --level w", "warning")]
)
def test_the_shell_is_offered_completions(slsm, typed, offered):
    words = {"_SLSM_COMPLETE": "bash_complete", "COMP_WORDS": f"slsm {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert slsm.run(env=words).stdout.split() == [f"plain,{offered}"]
