"""What each language and test runner prints when it fails. To add one, write its module and list it here."""

from slsm_reflect.runtimes import dotnet, elixir, go, javascript, jvm, lua, native, php, plpgsql, python, ruby, rust

# The first that finds a frame reads the trace. A database's frames stand in a client's trace, and lie deeper.
RUNTIMES = (
    plpgsql.PLPGSQL,
    python.PYTHON,
    python.PYTEST,
    go.GO,
    rust.RUST,
    jvm.JVM,
    ruby.RUBY,
    ruby.RSPEC,
    elixir.ELIXIR,
    javascript.JAVASCRIPT,
    javascript.VITEST,
    dotnet.DOTNET,
    php.PHPUNIT,
    php.PHP,
    lua.LUA,
    native.NATIVE,
)
