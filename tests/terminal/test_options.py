import pytest

from termrampage.terminal.options import parse_rate, rate_text


@pytest.mark.parametrize(
    ("text", "bits"),
    [("9600", 9600), ("56k", 56_000), ("56K", 56_000), ("1.5M", 1_500_000), (" 1 Gbit/s", 10**9)],
)
def test_rates_are_read_and_written(text, bits):
    assert parse_rate(text) == parse_rate(rate_text(bits)) == bits


@pytest.mark.parametrize("text", ["", "fast", "-1M", "0", "12", "1e9", "1MB", "9999G", "9" * 400])
def test_what_is_no_rate_is_refused(text):
    with pytest.raises(ValueError, match="is not"):
        parse_rate(text)
