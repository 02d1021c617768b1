"""Bytes to text."""

# Latin-1 takes any bytes, so there is always a reading, and a binary file keeps its NULs.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252", "latin_1"]


def decode(data: bytes) -> str:
    """Text with Unix line ends, in whichever encoding an editor or a spreadsheet saved it."""
    from charset_normalizer import from_bytes

    # Code looks like noise to a detector of prose, so no reading is too noisy to be offered.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf"))
    # The likeliest comes first, but bytes are not valid UTF-8 by chance.
    return tidy(str(min(readings, key=lambda reading: reading.encoding != "utf_8")))


def tidy(text: str) -> str:
    """Text whose lines Python counts as an editor does, and that can be stored as UTF-8."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return text.encode("utf-8", "replace").decode("utf-8")
