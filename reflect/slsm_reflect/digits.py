"""Tables that zero a text's digits. Many lines differ in nothing else, so work on one can serve for all."""

ZEROED_DIGITS = bytes.maketrans(b"123456789", b"0" * 9)
ZEROED = str.maketrans("123456789", "0" * 9)
