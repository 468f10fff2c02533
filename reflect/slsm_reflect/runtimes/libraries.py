"""How each runtime's own code and its installed libraries are told from the user's.

Most keep them in a folder of their own. The JVM, .NET and Elixir print no folder, so the common ones are named.
"""

from slsm_reflect.compiling import lazy

INSTALLED = lazy(r"(?:site|dist)-packages | node_modules | /gems/")  # by a package manager, and no part of the runtime
PYTHON = lazy(
    r"""[/\\](?:site|dist)-packages[/\\] | /lib(?:64)?/(?:python|pypy)\d | \\Lib\\ | ^< | \.(?:pyx|pxi)$
        | /s?bin/[\w-]+$"""
)
JAVASCRIPT = lazy(
    r"""node_modules | ^(?:node|ext|bun|deno): | ^internal/ | /\.yarn/ | webpack/(?:bootstrap|runtime)
        | /(?:vendors?|chunk-vendors|polyfills|webpack-runtime)[.~/-]"""
)
RUBY = lazy(r"/gems/ | /lib/ruby/ | /vendor(?:_ruby)?/ | ^vendor/ | ^<internal: | ^lib/(?:active|action)_ | /bin/\w+$")
PHP = lazy(r"/vendor/ | /usr/share/php/ | ^phar: | /wp-includes/ | /storage/framework/ | /var/cache/")
RUST = lazy(
    r"""^(?:core|std|alloc|test|__rustc|tokio|futures\w*|anyhow|eyre|hyper|axum|actix\w*|tower\w*|serde\w*|rayon\w*)[ ]
        | /rustc/ | cargo/(?:registry|git)/ | (?:^|/)library/(?:core|std|alloc)/"""
)
GO_PATH = lazy(r"/pkg/mod/ | /vendor/ | @v\d | /(?:libexec|usr/local/go|lib/go[\w.-]*)/src/")
GO_PACKAGE = lazy(
    r"""panic$ | (?: bufio|bytes|compress|container|context|crypto|database/sql|encoding|errors|fmt|html|internal|io|log
                   |maps|math|net|os|reflect|regexp|runtime|slices|sort|strconv|strings|sync|syscall|testing|text|time
                 ) [./]"""
)
JVM = lazy(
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
DOTNET = lazy(
    r"""(?: System|Microsoft|Windows|Mono|Interop|Internal|FSharp|Newtonsoft|Npgsql|MySql\w*|Oracle|MongoDB|Dapper|Polly
          | StackExchange|Serilog|NLog|AutoMapper|MediatR|FluentValidation|Castle|Autofac|Grpc|Google|Amazon|Azure|Xunit
          | NUnit|Moq|RabbitMQ|Confluent|MassTransit|Hangfire|Quartz|Swashbuckle|RestSharp|NHibernate|CsvHelper )\.
        | lambda_method"""
)
ELIXIR = lazy(  # matched against the application's name, a space and the module
    r"""(?: elixir|logger|mix|ex_unit|eex|phoenix\w*|plug\w*|ecto\w*|db_connection|postgrex|myxql|bandit|thousand_island
          | jason|poison|decimal|oban|absinthe\w*|finch|mint|req|tesla|httpoison|redix|broadway|gen_stage )[ ]
        | \w*\ :"""
)
