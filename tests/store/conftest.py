import pytest


@pytest.fixture
def log(slsm, indexed, tmp_path):
    """Appends errors to a log, reads it, and gives the reply."""

    def add(*messages, name="api.log", times=4, stamp="2026-03-05T10:00:00Z", flags=(), **options):
        with (tmp_path / name).open("a") as file:
            file.writelines(f"{stamp} ERROR {message}\n" for message in messages * times)
        return slsm.json("reflect", tmp_path / name, *flags, **options)

    return add


@pytest.fixture
def waiting(slsm):
    """The ids of the proposals that mention these words."""
    return lambda *words, **options: [
        each["id"] for each in slsm.json("review", "list", *words, **options)["proposals"]
    ]
