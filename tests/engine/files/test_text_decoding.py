"""Text is decoded as UTF-8, by its byte order mark, or as the user says."""

from pathlib import Path

import pytest

from hexwright_engine.errors import WrongEncoding
from hexwright_engine.files.disk import decode_text

TEXT, PATH = "id\nGyőző\n", Path("in.csv")


@pytest.mark.parametrize("actual", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("named", [None, "cp1251"])
def test_a_byte_order_mark_decides(actual, named):
    assert decode_text(f"\ufeff{TEXT}".encode(actual), PATH, named) == TEXT


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16-le", "utf-16-be"])
def test_another_encoding_has_to_be_named(encoding):
    with pytest.raises(WrongEncoding):
        decode_text(TEXT.encode(encoding), PATH)
    assert decode_text(TEXT.encode(encoding), PATH, encoding) == TEXT


def test_damaged_text_is_refused_in_the_name_of_its_own_encoding():
    with pytest.raises(WrongEncoding, match="not valid UTF-16"):
        decode_text(TEXT.encode("utf-16")[:-1], PATH)
