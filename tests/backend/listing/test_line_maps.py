"""The line maps of IR and assembly, on IR in which `scale` of no line is inlined into `first`."""

import pytest

from xero_core.backend import llvm
from xero_core.backend.listing.assembly_lines import assembly_listing
from xero_core.backend.listing.ir_lines import ir_listing

IR = r"""
@text = constant [22 x i8] c"a, !dbg !5 !7\0A.loc 1 9"
declare void @before()
declare void @inlined()
declare i1 @again()

define void @first() !dbg !10 {
entry:
  call void @before(), !dbg !11
  br label %loop, !dbg !11
loop:
  call void @inlined(), !dbg !21
  %more = call i1 @again(), !dbg !13
  br i1 %more, label %loop, label %end, !dbg !13, !llvm.loop !30
end:
  ret void, !dbg !13
}

define void @support() {
  call i1 @again()
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: LineTablesOnly)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "\E4\B8\AD \22q\22 \5C line: 9.xe", directory: "/src")
!3 = !DIFile(filename: "other.xe", directory: "/src")
!4 = !DISubroutineType(types: !{})
!10 = distinct !DISubprogram(name: "line: 8", file: !2, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 2, scope: !10)
!12 = !DILocation(line: 3, scope: !10)
!13 = !DILocation(line: 4, scope: !10)
!20 = distinct !DISubprogram(name: "scale", file: !3, line: 50, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 0, scope: !20, inlinedAt: !12)
!30 = distinct !{!30, !12, !31}
!31 = !{!"llvm.loop.mustprogress"}
"""


def lines_with(listing, word):
    pairs = zip(listing.text.split("\n"), listing.lines, strict=True)
    return [line for text, line in pairs if word in text and not text.startswith("declare")]


@pytest.fixture
def compilation():
    with llvm.Compilation(IR, llvm.PORTABLE_CPU, optimize=False) as compilation:
        yield compilation


def test_lines_of_ir(compilation):
    listing = ir_listing(compilation.ir())
    assert lines_with(listing, "@first") == [1]
    assert lines_with(listing, "@before") == [2]
    assert lines_with(listing, "@inlined") == [3]
    assert lines_with(listing, "@again") == [4, None]


def test_shown_ir_is_valid_and_free_of_debug_information(compilation):
    text = ir_listing(compilation.ir()).text
    assert r'c"a, !dbg !5 !7\0A.loc 1 9"' in text
    assert text.count("dbg") == 1
    assert "!DI" not in text
    with llvm.Compilation(text, llvm.PORTABLE_CPU, optimize=False) as again:
        assert "llvm.loop.mustprogress" in again.ir()


def test_lines_of_assembly(compilation):
    listing = assembly_listing(compilation.assembly())
    assert lines_with(listing, "before") == [2]
    assert lines_with(listing, "inlined") == [None]
    assert lines_with(listing, "again") == [4, None]


def test_shown_assembly_is_free_of_debug_information(compilation):
    text = assembly_listing(compilation.assembly()).text
    assert r'"a, !dbg !5 !7\n.loc 1 9"' in text
    assert [word for word in ("\t.loc", ".file", ".cfi", "debug", "Ltmp") if word in text] == []
