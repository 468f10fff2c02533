""".NET."""

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes.runtime import GENERICS, Frame, FrameSyntax, Groups, Runtime, by_line

# A frame shows no folder, so the common libraries are named.
_LIBRARY = lazy(
    r"""(?: System|Microsoft|Windows|Mono|Interop|Internal|FSharp|Newtonsoft|Npgsql|MySql\w*|Oracle|MongoDB|Dapper|Polly
          | StackExchange|Serilog|NLog|AutoMapper|MediatR|FluentValidation|Castle|Autofac|Grpc|Google|Amazon|Azure|Xunit
          | NUnit|Moq|RabbitMQ|Confluent|MassTransit|Hangfire|Quartz|Swashbuckle|RestSharp|NHibernate|CsvHelper
          | UnityEngine|UnityEditor )\.
        | lambda_method"""
)
# The word before a frame is in the system's language: at, bei, à, 在.
_AT = r"(?<=\ \ \ ) (?: [a-z]{1,3} | [^\W\d]{1,10}+: | [^\x00-\x7f]{1,4} ) \ (?=[A-Z])"
_METHOD = r"[A-Za-z_]\w*+ (?:[.+][^\s(.+]*+)++"
_GENERATED = lazy(r"g__(\w+)\| | <(\w+)>\$?>?([bd])__")


def _frame(match: Groups) -> Frame:
    name = GENERICS.sub("", match["name"]).replace("+", ".").replace(":", ".").replace("..ctor", ".new")
    is_own = not _LIBRARY.match(name)
    if "<" not in name:
        owner, _, method = name.rpartition(".")
        return Frame(owner.rpartition(".")[2], method, is_own)
    owner, generated = name.partition(".<")[0].rpartition(".")[2], _GENERATED.search(name)
    if not generated:
        return Frame(owner, "", is_own, is_closure=True)
    return Frame(owner, generated[1] or generated[2], is_own, generated[3] == "b")


DOTNET = Runtime(
    ".NET",
    frame=rf"---\ [^\W\d][^-]*+---$ | ---\ End\ of\  | {_AT}{_METHOD}\ ?\( | {_METHOD}\ \([^()]*+\)\ \(at\ ",
    footnote=r"""Repeat\ \d++\ times: | -{32}$ | Unity(?:Engine|Editor)\.[\w.]++: | ClientConnectionId:
                 | Error\ Number:\d""",
    link=r"--->\ ",
    inner_end=r"---\ .{0,60}?(?:inner|intern|内部|внутрен|내부).{0,60}?\ ---",
    crash=r"Unhandled\ [Ee]xception[.:] | Stack\ overflow\.$",
    death=r"Unhandled\ [Ee]xception[.:] | Stack\ overflow\.$",
    samples={
        "Unhandled exception. A.BadException: no\n ---> A.Odd: why\n   at A.B()\n--- End of stack trace ---": True,
    },
    frames=(
        FrameSyntax(
            ("\n   ", "  at ", ") (at "),
            by_line(rf"^(?: [ \t]*+at\  | \ ++{_AT} | (?=.*\)\ \(at\ ) ) (?P<name>{_METHOD}) \ ?\("),
            _frame,
            {
                "System.Exception: no\n   at System.Linq.Enumerable.First[T](IEnumerable`1 source)\n"
                "   at Shop.Cart.<>c__DisplayClass2_0.<Total>b__1(Line l) in /src/Cart.cs:line 3": "Cart.Total",
                "System.Exception: no\n   at Shop.Cart.<Total>d__4.MoveNext()": "Cart.Total",
            },
        ),
    ),
)
