"""Bytes to text."""

import logging

# Undecodable input gets our own message.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes) -> str:
    """Text with Unix line ends, in whichever encoding an editor saved it."""
    from bs4.dammit import UnicodeDammit

    # After a byte order mark, the first that fits wins, so the strictest come first.
    encodings = ["utf-8", "gb2312", "windows-1252", "gb18030"]
    return tidy(UnicodeDammit(data, user_encodings=encodings).unicode_markup or "")


def tidy(text: str) -> str:
    """Text whose lines Python counts as an editor does, and that can be stored as UTF-8."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return text.encode("utf-8", "replace").decode("utf-8")
