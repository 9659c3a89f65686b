import pytest

from tests.support.fixtures import Fixture
from xero_core.sema.layout import Layouts


@pytest.mark.parametrize(
    ("fields", "size", "alignment", "offsets"),
    [
        ("", 1, 1, []),
        ("a: bool; b: i64; c: char;", 24, 8, [0, 8, 16]),
        ("a: bool; b: bool; c: f32; d: color;", 12, 4, [0, 1, 4, 8]),
        ("a: range[=i32=]; b: string; c: array[=sample=];", 96, 8, [0, 16, 56]),
        ("a: option[=i8=]; b: option[=i32=]; c: option[=color=]; d: option[=string=];", 80, 8, [0, 8, 16, 32]),
        ("a: i8; b: i16; c: map[=i32, sample=]; d: any;", 72, 8, [0, 2, 8, 48]),
    ],
)
def test_a_struct_is_laid_out_as_in_c(fields, size, alignment, offsets, tmp_path):
    (symbol,) = Fixture(f"enum color {{ red; }} struct sample {{ {fields} }}", tmp_path).module.names.find("sample")
    layout = Layouts().of(symbol.type)
    assert (layout.size, layout.alignment, [part.offset for part in layout.parts]) == (size, alignment, offsets)
