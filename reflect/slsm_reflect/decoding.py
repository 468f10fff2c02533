"""From bytes to text, where nobody has named the encoding."""

import codecs

STRAY_BYTES = "slsm-cp1252"  # an error handler: what is not UTF-8 is taken for the commonest legacy code page

_BOMS = (  # UTF-32's little-endian mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)


def marked_encoding(start: bytes) -> str | None:
    """The encoding that a byte order mark names."""
    return next((encoding for bom, encoding in _BOMS if start.startswith(bom)), None)


def text_of(content: bytes) -> str:
    """The whole of a file or a pipe, as the same bytes would be read in a log."""
    return content.decode(marked_encoding(content) or "utf-8", STRAY_BYTES).removeprefix("\ufeff")


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    stray = error.object[error.start : error.end]
    return stray.decode("cp1252", "replace") if error.encoding == "utf-8" else "\ufffd", error.end


codecs.register_error(STRAY_BYTES, _as_cp1252)
