"""Where the `slsm` process starts."""

import sys


def main() -> None:
    from slsm_cli.app import run

    sys.exit(run(sys.argv[1:]))
