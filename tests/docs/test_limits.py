import re

from tests.docs.pages import ROOT
from xero_core.sema.analysis import obligations
from xero_core.sema.check import expansions, literals
from xero_core.sema.constants import constant_folding
from xero_core.sema.patterns import exhaustiveness
from xero_core.sema.resolve import sizes, written_types
from xero_core.sema.rules import type_rules
from xero_core.syntax import limits, reference

ROW = re.compile(r"^\| (.+?) \| ([\d,]+)( MiB)? \|", re.M)


def test_the_page_gives_the_limits_that_the_code_has():
    rows = ROW.findall((ROOT / "docs" / "limits.md").read_text(encoding="utf-8"))
    assert {what: int(figure.replace(",", "")) * (limits.MEBIBYTE if unit else 1) for what, figure, unit in rows} == {
        "a file": limits.MAX_FILE_BYTES,
        "a file given to `xero parse --reference`": reference._MAX_FILE_BYTES,
        "nested brackets": limits.MAX_NESTING,
        "the depth of an array literal's type": literals.DEEPEST_TYPE,
        "an array of a fixed size": type_rules.LARGEST_FIXED_ARRAY,
        "the size of a type": written_types.LARGEST_TYPE,
        "the fields of a struct": sizes.LARGEST_STRUCT,
        "the size of a top-level constant": constant_folding.LARGEST_CONSTANT,
        "a chain of specialisations": obligations.LONGEST_CHAIN,
        "the specialisations behind one use": obligations.MOST_SPECIALISATIONS,
        "nested macro calls and default arguments": expansions.DEEPEST_EXPANSION,
        "the expansion of one macro call or default argument": expansions.LARGEST_EXPANSION,
        "the steps to check one `match`": exhaustiveness._MOST_STEPS,
    }
