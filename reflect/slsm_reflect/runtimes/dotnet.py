""".NET."""

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes.runtime import GENERICS, Frame, FrameSyntax, Groups, Runtime, by_line

# A frame shows no folder, so the common libraries are named.
_LIBRARY = lazy(
    r"""(?: System|Microsoft|Windows|Mono|Interop|Internal|FSharp|Newtonsoft|Npgsql|MySql\w*|Oracle|MongoDB|Dapper|Polly
          | StackExchange|Serilog|NLog|AutoMapper|MediatR|FluentValidation|Castle|Autofac|Grpc|Google|Amazon|Azure|Xunit
          | NUnit|Moq|RabbitMQ|Confluent|MassTransit|Hangfire|Quartz|Swashbuckle|RestSharp|NHibernate|CsvHelper )\.
        | lambda_method"""
)
_GENERATED = lazy(r"g__(\w+)\| | <(\w+)>\$?>?([bd])__")


def _frame(match: Groups) -> Frame:
    name = GENERICS.sub("", match["name"]).replace("+", ".").replace("..ctor", ".new")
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
    frame=r"---\ End\ of\ ",
    link=r"--->\ ",
    inner_end=r"---\ End\ of\ inner\ exception",
    crash=r"Unhandled\ [Ee]xception[.:]",
    death=r"Unhandled\ [Ee]xception[.:]",
    samples={
        "Unhandled exception. A.BadException: no\n ---> A.Odd: why\n   at A.B()\n--- End of stack trace ---": True,
    },
    frames=(
        FrameSyntax(
            ("   at ",),
            by_line(r"^[ \t]*+ at\ (?P<name>[^\s(]++) \("),
            _frame,
            {
                "System.Exception: no\n   at System.Linq.Enumerable.First[T](IEnumerable`1 source)\n"
                "   at Shop.Cart.<>c__DisplayClass2_0.<Total>b__1(Line l) in /src/Cart.cs:line 3": "Cart.Total",
                "System.Exception: no\n   at Shop.Cart.<Total>d__4.MoveNext()": "Cart.Total",
            },
        ),
    ),
)
