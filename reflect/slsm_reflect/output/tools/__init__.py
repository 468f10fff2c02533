"""The reports of test runners, compilers, linters, package managers and build tools, one entry each.

What any program prints, such as a stack trace or a line that starts with "error:", is left to the reader of logs.
Every entry has a sample in tests/causes/reports.yaml. Choose `signs` that are rare in servers' logs, since a tool's
regexes are tried wherever one is found.
"""

from slsm_reflect.output.tools.builders import BUILD_TOOLS, PACKAGE_MANAGERS
from slsm_reflect.output.tools.closings import CLOSINGS
from slsm_reflect.output.tools.compilers import COMPILERS_AND_LINTERS
from slsm_reflect.output.tools.runners import TEST_RUNNERS

# Where two heads match one line, the earlier entry has it.
TOOLS = TEST_RUNNERS + CLOSINGS + PACKAGE_MANAGERS + BUILD_TOOLS + COMPILERS_AND_LINTERS
