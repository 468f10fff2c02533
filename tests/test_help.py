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


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("undo", "`slsm review undo` or `slsm playbook undo`"),
        ("search disk", "`slsm similar disk`"),
        ("review search disk", "mean `slsm review list disk`?"),
        ("playbook show slsm-004", "mean `slsm playbook get slsm-004`?"),
        ("accept p-7", "`slsm review accept p-7`"),
        ("reflct", "`slsm reflect`"),
        ("review acept p-7", "`slsm review accept p-7`"),
        ("slsm-004", "`slsm playbook get slsm-004`"),
        ("p-7", "`slsm review show p-7`"),
        ("review p-7", "`slsm review show p-7`"),
        ("playbook get p-7", "`slsm review show p-7`"),
        ("playbook remove p-7", "`slsm review show p-7`"),
        ("mark p-7 helpful", "`slsm review show p-7`"),
        ("context p-7", "`slsm review show p-7`"),
        ("app.log", "`slsm reflect app.log`"),
        ("watch app.log", "`slsm watch add app.log`"),
        ("zzz", "No such command 'zzz'.\n"),
    ],
)
def test_a_word_in_the_wrong_place_leads_to_the_right_command(slsm, indexed, tmp_path, typed, offered):
    (tmp_path / "app.log").touch()
    done = slsm.run(*typed.split())
    assert offered in done.stdout + done.stderr
