"""From a command line to the code that answers it.

Importing Click would add about a quarter to a look-up. So the usual forms of `context`, `hook` and `reflect`, which
need no parsing, go straight to the code that their Click commands call.
"""

import os
import sys

from slsm_cli import output
from slsm_cli.bundles import FOR_AN_ANSWER, import_bundled
from slsm_memory.errors import SlsmError

_DRY_RUN = "--dry-run"


def run(arguments: list[str]) -> int:
    """Run one command line, turning a failure into one line and an exit code."""
    try:
        return _route(arguments)
    except SlsmError as error:
        output.fail(str(error), **error.details)
    except BrokenPipeError:
        raise
    except OSError as error:
        output.fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    return 1


def _route(arguments: list[str]) -> int:
    others = [argument for argument in arguments if argument not in output.JSON_FLAGS]
    output.use_json(others != arguments)  # right for these forms, where no option takes a value
    match others:
        case ["hook"]:
            from slsm_cli.agents.hook import serve

            return serve()
        case ["hook", "prompt"]:
            from slsm_cli.shell import prompt

            return prompt.serve()
        case ["hook", "bash" | "zsh" | "fish" as shell]:
            from slsm_cli.shell.scripts import script_for

            print(script_for(shell, os.path.abspath(sys.argv[0])))
            return 0
        case ["context", *words] if not any(word.startswith("-") and word != "-" for word in words):
            import_bundled("slsm_cli.lookup", FOR_AN_ANSWER)
            from slsm_cli.lookup import ask, query_text

            if error := query_text(words):
                ask(error)
                return 0
        case ["reflect", *words] if not any(word.startswith("-") and word not in ("-", _DRY_RUN) for word in words):
            import_bundled("slsm_cli.reflection.run")
            from slsm_cli.reflection import run as reflection
            from slsm_cli.reflection.options import Options

            return reflection.run(Options([word for word in words if word != _DRY_RUN], dry_run=_DRY_RUN in words))
    from slsm_cli import app

    return app.run(arguments)
