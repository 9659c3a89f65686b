from random import Random

from xero_core.source import Source


def lines_of(source):
    places = [source.line_and_column(offset) for offset in range(len(source.text) + 1)]
    return places, [(source.line_start(line), source.line_text(line)) for line in range(source.line_count)]


def test_only_lf_crlf_and_cr_end_a_line():
    source = Source("test.xe", "a\nb\r\nc\rd\f\x85\u2028e\n")
    assert [source.line_text(line) for line in range(source.line_count)] == ["a", "b", "c", "d\f\x85\u2028e", ""]


def test_an_edited_source_has_the_lines_of_a_fresh_one():
    random = Random(0)
    source = Source("test.xe", "")
    for _ in range(2000):
        start = random.randrange(len(source.text) + 1)
        end = min(start + random.randrange(5), len(source.text))
        earlier, earlier_lines = source, lines_of(source)
        source = source.edited(start, end, "".join(random.choices("ab\r\n", k=random.randrange(4))))
        assert lines_of(source) == lines_of(Source("test.xe", source.text))
        assert lines_of(earlier) == earlier_lines
