"""The reports of package managers, build tools and the programs that scripts call."""

from slsm_reflect.commands.tools.tool import FIRST_LINE, THROWN, Role, Tool

_IS_UP = r"(?i).*\b(?:is|are) (?:now )?(?:up|ready|healthy|available)\b"
_NPM_FACT = (
    r"(?:code|errno|path|file|syscall|signal|spawn|command|workspace|location|gyp) |\S+@\S+ \S+: `|Exit status"
    r"|Lifecycle script|Failed at the|This is probably not|A complete log"
)

PACKAGE_MANAGERS = (
    Tool(
        "pip-build",
        Role.FAILURE,
        ("error: subprocess-exited",),
        " *error: subprocess-exited-with-error",
        body=" |[×│╰]",
        last=r"\s*(?:\[end of output\]|note: This error originates)",
        margin=r" {0,2}(?:╰─>| {3}) ?| *(?:[×│]|error: subprocess-exited).*",
        nests=True,
    ),
    Tool(
        "pip-retries",  # of which the last says why the index was not reached
        Role.FAILURE,
        ("Retry(total=0,",),
        r"\s*WARNING: Retrying \(Retry\(total=0,",
        body="Could not fetch URL|ERROR: ",
        needs="ERROR: ",
        margin=r"\s*WARNING: Retrying \(Retry\([^)]*\)\) after ",
    ),
    Tool(
        "pip",
        Role.FAILURE,
        ("\nERROR: Could not find a version", "\nERROR: Cannot install"),
        "ERROR: (?:Could not find a version|Cannot install)",
        body=r"ERROR: (?:No matching|ResolutionImpossible)|The conflict is|To fix this|\d\. |    ",
    ),
    Tool(
        "uv",
        Role.FAILURE,
        ("  × ",),
        "  × ",
        body="  [│├╰]|      ",
        needs="  [│├╰]",
        margin=r"  (?:[×│] ?|[├╰]─▶ |    )",
        nests=True,
    ),
    Tool(
        "npm-script",  # npm's reports of its own errors read as any log does
        Role.FAILURE,
        ("npm error code 0", "npm ERR! code 0", " code ELIFECYCLE", " Lifecycle script"),
        r"npm (?:error|ERR!) (?:code (?:\d+|ELIFECYCLE)$|Lifecycle script)",
        body="npm (?:error|ERR!)",
        margin=r"npm (?:error|ERR!) ?(?:gyp (?:ERR!|info) (?:stack )?)?",
        says=(rf"(?!{_NPM_FACT})\S",),
        nests=True,
    ),
    Tool("pnpm", Role.FAILURE, ("ERR_PNPM_",), r"\s*\[?ERR_PNPM_(?!RECURSIVE_RUN)\w+"),
    Tool("yarn", Role.FAILURE, ("➤ YN0000: ",), r"➤ YN00(?:01|09|16|18|27|28|35|41|82): "),
    Tool(
        "composer",
        Role.FAILURE,
        ("\nYour requirements could", "\nYour lock file does"),
        "Your (?:requirements could not be resolved|lock file does not contain a compatible)",
        body="  ",
        says=(r"\s+- (.*)",),
    ),
    Tool(
        "apt",
        Role.FAILURE,
        ("have unmet dependencies:",),
        "The following packages have unmet dependencies:",
        body=" |E: ",
    ),
    Tool(
        "dnf",
        Role.FAILURE,
        ("\nFailed to resolve the", "\nNo match for arg"),
        "Failed to resolve the transaction:|No match for argument: ",
        body=r"No match for|Problem|\s+- |Error: Unable to find a match",
    ),
)

BUILD_TOOLS = (
    Tool(
        "cmake",
        Role.FAILURE,
        ("\nCMake Error",),
        "CMake Error",
        body=r"  |Call Stack \(",
        says=(r"  Could (?:NOT|not) find", r"  \S(?!\S*:\d+ \()"),
    ),
    Tool(
        "probes",  # of CMake, Autoconf and Meson
        Role.CHATTER,
        ("\n-- ", "\nchecking ", ": NO"),
        r"-- (?:Looking for|Performing Test|Check|Detecting|Could NOT find|  No package|  Package)"
        r"|checking .*\.\.\. (?!configure: error)|(?:Checking|Has |Header|Library|Program|Run-time dep).*: NO\b",
    ),
    Tool(
        "cargo-build-script",
        Role.FAILURE,
        ("\nerror: failed to run custom",),
        "error: failed to run custom build command",
        body="  |note: |Caused by:",
        margin=r"  (?:process didn't exit.*|cargo:.*)?|Caused by:",
        nests=True,
    ),
    Tool(
        "gradle",
        Role.FAILURE,
        ("\n* What went wrong:",),
        r"\* What went wrong:",
        until=r"\* (?:Try|Exception is|Get more)|BUILD FAILED",
        says=(r" {9}> (.*)", r" {6}> (.*)", r" {3}> (.*)", r"> (.*)", FIRST_LINE),
    ),
    Tool(
        "buildkit-recap",
        Role.SUMMARY,
        ("\n > [",),
        r" > \[.*\] .*:$",
        until="------$",
        margin=r"[\d.]+(?: |$)",
        nests=True,
    ),
    Tool(
        "terraform",
        Role.FAILURE,
        ("\n╷",),
        "╷$",
        body="[│╵]",
        last="╵",
        margin="[╷│╵] ?",
        says=("Error: ",),
        only_if_said=True,
    ),
    Tool(
        "ansible",
        Role.FAILURE,
        ("]: FAILED!", "]: UNREACHABLE!"),
        r"fatal: \[[^\]]+\]: (?:FAILED|UNREACHABLE)!",
        body=r"  |}$|\.\.\.ignoring",
        last=r"\.\.\.ignoring",
    ),
    Tool(
        "ssh-warning",
        Role.FAILURE,
        ("\n@    ",),
        "@ +WARNING: ",
        until=r"\+ ",
        last=r".*(?:Permission denied \(|Host key verification failed)",
        needs=r".*(?:Permission denied \(|Host key verification failed)",
        says=("Permissions ",),
        margin=r"@+ *",
    ),
    Tool(
        "java-launcher",
        Role.FAILURE,
        (" main class ",),
        "Error: (?:LinkageError occurred while loading|Could not find or load) main class",
        body="\t|Caused by: ",
        aside="Caused by: ",
        says=(THROWN,),
    ),
    Tool("v8-collections", Role.CHATTER, ("<--- Last few GCs",), "<--- Last few GCs", body=r"\[\d+:"),
    Tool(
        "git-push",
        Role.FAILURE,
        (" ! [re", "\nremote: error"),
        r" ! \[(?:remote )?rejected\]|remote: error",
        body=r"remote:|To | ! |error: failed to push|hint:",
        needs=r" ! \[",
    ),
    Tool(
        "maven-summary",
        Role.ECHO,
        ("\n[ERROR] ",),
        r"\[ERROR\] (?:(?:Failures|Errors):$|Failed to execute goal .*: (?:Compilation failure|There .* test fail))",
        body=r"\[ERROR\](?! Failed to execute)",
    ),
    Tool(
        "shell",
        Role.ERROR,
        ("sh: 0", "sh: line 0"),
        r"\S*sh: (?:line )?\d+: (?!warning)",
        body=r"\S*sh: line \d+: `",
    ),
    Tool(
        "wait-loop",  # that ended well
        Role.CHATTER,
        ("\ncurl: (0", "\nnc: ", "\npsql: "),
        r"curl: \((?:7|28|52|56)\)|nc: .*(?:failed|refused)|psql: .*(?:refused|starting up)",
        body=r"(?i)curl: |nc: |psql: |\t|.*\b(?:waiting|retrying|sleeping)\b",
        last=_IS_UP,
        needs=_IS_UP,
    ),
    Tool("git-identity", Role.FAILURE, (" identity unknown",), r"\w+ identity unknown$", until=r"\+ ", last="fatal: "),
    Tool(
        "diff",
        Role.CHATTER,
        ("\ndiff --git ",),
        "diff --git ",
        body=r"[- \\]|\+(?! \w)|@@ |index |(?:new|deleted|old) (?:file|mode)|similarity|rename ",
    ),
    Tool(
        "github-step",
        Role.CHATTER,
        ("##[group]Run ",),
        r"##\[group\]Run ",
        until=r"##\[group",
        last=r"##\[endgroup",
        needs=r"##\[endgroup",
    ),
)
