"""Java, Kotlin, Scala and the other languages of the JVM."""

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes.runtime import Frame, FrameSyntax, Groups, Runtime, by_line

# A frame shows no folder, so the common libraries are named.
_LIBRARY = lazy(
    r"""^(?: javax?|jakarta|jdk|sun|kotlinx?|scala|groovy|clojure|androidx?|dalvik|akka|play|zio|cats|reactor|rx|feign
           | okhttp\d?|okio|retrofit\d?|junit|spark|graphql|liquibase|freemarker|lombok|oracle|redis\.clients|ch\.qos
           | software\.amazon | net\.(?:bytebuddy|sf|logstash)
           | com\.(?: sun|google|fasterxml|zaxxer|mysql|mongodb|microsoft|azure|amazonaws|netflix|squareup|rabbitmq
                    | datastax|github\.benmanes|android|typesafe|oracle|ibm|hazelcast|intellij|querydsl|auth0|stripe )
           | io\.(?: netty|grpc|vertx|ktor|quarkus|micronaut|micrometer|undertow|reactivex|lettuce|smallrye|javalin
                   | opentelemetry|dropwizard|jsonwebtoken|r2dbc|sentry|helidon|github\.resilience4j )
           | org\.(?: apache|springframework|hibernate|eclipse|jboss|glassfish|postgresql|mariadb|sqlite|h2|hsqldb|junit
                    | testng|mockito|assertj|opentest4j|slf4j|jetbrains|codehaus|gradle|jooq|jdbi|mybatis|flywaydb|json
                    | yaml|joda|quartz|thymeleaf|aspectj|bouncycastle|elasticsearch|opensearch|redisson|bson|xnio|jsoup
                    | reactivestreams|wildfly|xml|w3c )
        )\. | \$\$(?!anon) | \$Proxy\d | \$HibernateProxy | _(?:ClientProxy|Subclass)\. | \.access\$\d"""
)
_CLOSURE = lazy(r"(?:lambda|\$anonfun)\$ (\w+) | (\w+) \$lambda")


def _frame(match: Groups) -> Frame:
    owner, _, method = match["name"].rpartition(".")
    outer, *inner = owner.rpartition(".")[2].split("$")
    is_closure = any(map(str.isdigit, inner))
    if closure := _CLOSURE.match(method):
        method, is_closure = closure[1] or closure[2], True
    elif is_closure:  # Kotlin names the class of a closure after its function
        method = next((part for part in inner if part[:1].islower()), method)
    method = "new" if method in ("<init>", "<clinit>") else method.partition("$")[0]
    return Frame(outer, method, not _LIBRARY.search(match["name"]), is_closure)


JVM = Runtime(
    "JVM",
    frame=r"at\ [^\s(]++(?:\ [^\s(]++){0,3}+\ ?\(.*\) | \.\.\.\ \d+\ (?:more|common\ frames)",
    link=r"Caused\ by:\ ?",
    aside=r"Suppressed:\ ",
    footnote=r"Error\ has\ been\ observed\ at | Original\ Stack\ Trace: | Stack\ trace:$ | \#\#\#\ ",
    crash=r"Exception\ in\ thread\ ",
    death=r"""Exception\ in\ thread\ "main" """,
    prefixed=r"at\ | Caused\ by | -> | \[Help | To\ see | Re-run | For\ m",
    echo=r"""->\ \[Help\ \d | \[Help\ \d\] | To\ see\ the\ full\ stack\ trace | Re-run\ Maven | COMPILATION\ ERROR
             | BUILD\ FAIL(?:ED|URE)""",
    samples={
        'Exception in thread "main" a.BadException\n\tat a.B.c(B.java:1)\nCaused by: a.Odd\n\t... 2 more': True,
        "a.BadException: closed\n\tat a.B.c(B.java:1)\nError has been observed at the following site(s):\n"
        "\t*__checkpoint\nOriginal Stack Trace:\n\t\tat a.B.c(B.java:1)": False,
    },
    frames=(
        FrameSyntax(
            (".java:", ".kt:", ".scala:", ".groovy:", ".clj:", "(Unknown Source", "(SourceFile"),
            by_line(r"^[ \t]*+ at\ (?:[\w.@-]*+/){0,2} (?P<name>[\w$.<>/-]++) \("),
            _frame,
            {
                "java.lang.Error: no\n\tat java.base/java.util.Optional.get(Optional.java:1)\n"
                "\tat com.shop.Cart.lambda$total$3(Cart.java:12) ~[classes/:na]": "Cart.total",
                "kotlin.NotImplementedError: no\n\tat com.shop.Cart$total$2.invokeSuspend(Cart.kt:12)": "Cart.total",
            },
        ),
    ),
)
