"""Integer code goes by the Xero type, since LLVM's does not tell a sign."""

import pytest

from xero_core.codegen.ir import FunctionWriter, Value
from xero_core.codegen.operations import TYPED_OPERATIONS
from xero_core.codegen.types import numbers
from xero_core.mir.instructions import Primitive
from xero_core.sema.model.types import F64, I32, I64, U32

pytestmark = pytest.mark.plain_form

LEFT, RIGHT = Value("i32", "%a"), Value("i32", "%b")


def written(write):
    code = FunctionWriter()
    write(code)
    return code.body()


@pytest.mark.parametrize(
    ("operation", "signed", "unsigned"),
    [
        ("number.@lt", "slt", "ult"),
        ("number.@ge", "sge", "uge"),
        ("number.@slash", "sdiv", "udiv"),
        ("number.@modt", "srem", "urem"),
        ("number.@modf", "srem", "urem"),
        ("integer.@shr", "ashr", "lshr"),
        (Primitive.EXACT_SUM, "nsw", "nuw"),
        (Primitive.SUM_OVERFLOWS, "sadd", "uadd"),
    ],
)
def test_an_operation_follows_the_sign(operation, signed, unsigned):
    for type, wanted, unwanted in ((I32, signed, unsigned), (U32, unsigned, signed)):
        text = written(lambda code, type=type: TYPED_OPERATIONS[operation](code, type, LEFT, RIGHT))
        assert wanted in text
        assert unwanted not in text


@pytest.mark.parametrize(
    ("type", "wanted", "instruction"),
    [
        (I32, I64, "sext"),
        (U32, I64, "zext"),
        (I32, F64, "sitofp"),
        (U32, F64, "uitofp"),
        (F64, I32, "fptosi.sat"),
        (F64, U32, "fptoui.sat"),
    ],
)
def test_a_conversion_follows_the_sign(type, wanted, instruction):
    value = Value("double", "%a") if type is F64 else LEFT
    assert instruction in written(lambda code: numbers.convert(code, type, value, wanted))
