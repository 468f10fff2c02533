"""The diagnostics of compilers, linters and bundlers."""

from slsm_reflect.output.tools.tool import DEEPER, FIRST_LINE, Role, Tool

_PLACE = r"[^\s:]+\.\w{1,6}:\d+"

COMPILERS_AND_LINTERS = (
    Tool(
        "gcc",  # and Clang, mypy, Swift, GHC and whatever else follows the GNU convention
        Role.DIAGNOSTIC,
        ("0: error", "0: fatal error", "0: Fatal Error", "0: Error"),
        rf"{_PLACE}(?::[\d-]+)?: (?i:(?:fatal )?error)\b",
        body=rf"\s{{2}}|\s*\d* \||\t|{_PLACE}(?::\d+)?: note: ",
    ),
    Tool("ld-context", Role.CHATTER, (": in function ",), r"\S*ld: \S+: in function .*:$"),
    Tool(
        "ld",  # which marks its warnings, and not its errors
        Role.ERROR,
        ("/ld: ", "\nld: "),
        r"(?:\S*/)?ld: (?!.*\b(?:warning|note|NOTE):|final link failed|failed to set dynamic|symbol\(s\) not|skipping)",
    ),
    Tool(
        "rustc-linker",
        Role.FAILURE,
        ("\nerror: linking with",),
        "error: linking with ",
        body="  ",
        margin=r' +(?:= note: +(?:(?:"|LC_ALL|some arguments).*)?)?',
        nests=True,
    ),
    Tool(
        "perl",
        Role.DIAGNOSTIC,
        ("\nGlobal symbol ", "\nsyntax error at ", "\nBareword ", "\nMissing right "),
        r"(?:Global symbol|syntax error|Bareword|Missing right).* at \S+ line \d",
    ),
    Tool(
        "rustc",  # and Ruff
        Role.DIAGNOSTIC,
        ("\nerror", "00 [*] ", "\nE000 ", "\nF000 ", "\nB000 ", "\nS000 ", "\ninvalid-syntax", "\nunformatted"),
        r"(?:error(?:\[[\w-]+\])?|invalid-syntax|unformatted): \S|[A-Z]{1,5}\d{3,4} \S",
        body=r"\s*(?:--> |::: |\d* +[|+~=-])|(?:help|note): |\.\.\.",
        needs=r"\s*--> \S",
    ),
    Tool(
        "tsc",  # and Pyright, and the compilers that MSBuild runs
        Role.DIAGNOSTIC,
        ("error TS0", "): error ", " : error ", " - error"),
        r"\s*(?:\S.*?(?:\([\d,]+\) ?| ): (?:fatal )?error [A-Z]+\d+|\S+:\d+:\d+ - error\b|error TS\d+:)",
        body=r"\d+ |\s+~|\s{2}(?!.*\b(?:error|warning)\b)(?!\S+ -> )",
    ),
    Tool("msbuild-summary", Role.SUMMARY, ("\nBuild FAILED.",), r"Build FAILED\.$", until="Time Elapsed", nests=True),
    Tool("kotlinc", Role.DIAGNOSTIC, ("\ne: ",), r"e: \S+\.kts?:"),
    Tool(
        "go-build",  # and go vet, Flake8, Pylint, RuboCop and others that give a place and no level
        Role.DIAGNOSTIC,
        (".go:0", ".py:0", ".rb:0", ".md:0"),
        r"(?:vet: )?[^\s:]+\.(?:go|py|rb|md):\d+:\d+:? (?!(?i:warning|note|info)\b)\S",
        body=r"\t",
    ),
    Tool("eslint", Role.DIAGNOSTIC, ("  error  ", "  ✖  "), r"\s+\d+:\d+ +(?:error|✖)  ", margin=r"\s+"),
    Tool(
        "eslint-crash",
        Role.FAILURE,
        ("\nOops! Some",),
        "Oops! Something went wrong",
        until=r"\s*ELIFECYCLE|npm |error |\+ ",
        says=(r"(?!ESLint: \d)\S",),
    ),
    Tool(
        "shellcheck",
        Role.DIAGNOSTIC,
        ("\nIn ",),
        r"In \S+ line \d+:$",
        until=r"In \S+ line \d+:$|For more information:",
        needs=r"\s*\^[-^]* SC\d",
        says=(r"\s*\^[-^]* (SC\d+ \((?:error|warning)\).*)", r"\s*\^[-^]* (SC\d.*)"),
    ),
    Tool(
        "django-check",
        Role.DIAGNOSTIC,
        ("SystemCheckError: ",),
        r"\S*SystemCheckError: ",
        body=r"[A-Z]+:$|\S+: |\t",
        says=(r"\S+: \(\w+\.[EC]\d+\)", r"\S+: "),
    ),
    Tool(
        "formatters",
        Role.DIAGNOSTIC,
        ("ould reformat", "\nDiff in ", "\n[warn] Code style"),
        r"[Ww]ould reformat:? \S|Diff in \S+(?: at line |:)\d+:$|\[warn\] Code style issues",
        body="[-+ ]",
    ),
    Tool("esbuild", Role.DIAGNOSTIC, ("[ERROR] ",), r"[✘X] \[ERROR\] ", DEEPER, margin=r"[✘X] \[ERROR\] "),
    Tool(
        "webpack",
        Role.DIAGNOSTIC,
        ("\nERROR",),
        r"ERROR(?:\[\w+\])? in \S",
        until="$",
        says=(r"(?!Module build failed)\S",),
    ),
    Tool("vite", Role.FAILURE, ("\nerror during build:",), "error during build:$", until="$", says=(FIRST_LINE,)),
    Tool(
        "scalac",
        Role.DIAGNOSTIC,
        ("\n[error] ",),
        rf"\[error\] (?:{_PLACE}:|-- .*Error: )",
        body=rf"\[error\](?: (?!{_PLACE}:|-- |\w+ errors? found|\(|Total time)|$)",
        margin=r"\[error\] ?",
    ),
    Tool(
        "maven-compiler",
        Role.DIAGNOSTIC,
        ("\n[ERROR] ",),
        r"\[ERROR\] \S+\.\w+:\[\d+,\d+\] ",
        body=r"  |\[ERROR\]   ",
        margin=r"\[ERROR\] ?",
    ),
)
