"""Files as users save them."""

import pytest

from xero_core.source import Source
from xero_core.workspace.files import BUILTINS_PATH, SIZE_LIMIT, UnreadableFile, read_source

LATIN_1 = b"fn f() {}\r\n# caf\xe9\r\nfn g() {}\n"


def test_the_bom_goes_and_line_ends_stay(folder):
    folder.write({"a.xe": "\ufeff# 你好\r\n\r;\n"})
    assert read_source(folder.root / "a.xe").text == "# 你好\r\n\r;\n"


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (LATIN_1, 2),
        (b"\xef\xbb\xbf" + LATIN_1, 2),
        ('\nprintln("你好");'.encode("gbk"), 2),
        *[("println(1);".encode(encoding), 1) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")],
    ],
)
def test_another_encoding_is_the_only_error(folder, content, line):
    folder.write({"a.xe": content})
    assert folder.problems("a.xe") == [f"a.xe:{line} invalid-encoding"]
    assert [error.message for error in folder.program("a.xe").errors] == ["the file is not UTF-8; save it as UTF-8"]
    with pytest.raises(UnreadableFile, match="save it as UTF-8"):
        folder.module("a.xe")


@pytest.mark.parametrize(("content", "line"), [(LATIN_1, 2), ("fn f() {} fn g() {}".encode("utf-16"), 1)])
def test_a_module_in_another_encoding_brings_no_errors_to_its_users(folder, content, line):
    folder.write({"main.xe": "other::f(); other::g();", "other.xe": content})
    assert folder.problems("main.xe") == [f"other.xe:{line} invalid-encoding"]


def test_a_module_with_nothing_to_make_out_is_still_reported(folder):
    folder.write({"main.xe": "other::f();", "other.xe": b"\x89\0PNG"})
    assert "other.xe:1 invalid-encoding" in folder.problems("main.xe")


def test_the_size_limit_holds_for_files_and_buffers(folder):
    folder.write({"full.xe": b" " * SIZE_LIMIT, "over.xe": b" " * (SIZE_LIMIT + 1)})
    assert len(read_source(folder.root / "full.xe").text) == SIZE_LIMIT
    assert folder.problems("over.xe") == ["over.xe:1 limit-exceeded"]
    folder.open("wide.xe", "#" + "好" * (SIZE_LIMIT // 3 + 1))
    assert folder.problems("wide.xe") == ["wide.xe:1 limit-exceeded"]


@pytest.mark.parametrize("name", ["missing.xe", "folder.xe", "loop.xe", "xero.project.toml"])
def test_a_file_that_cannot_be_opened(folder, name):
    (folder.root / "folder.xe").mkdir()
    (folder.root / "loop.xe").symlink_to("loop.xe")
    with pytest.raises(UnreadableFile, match=f"cannot read .*{name}: "):
        folder.problems(name)


def test_builtins_opened_as_a_document_are_clean(folder):
    text = read_source(BUILTINS_PATH).text
    for version in (text, text + '\nnative fn more() = "pure extension";\n'):
        folder.workspace.open(Source(BUILTINS_PATH, version))
        assert folder.workspace.check(BUILTINS_PATH, portable=True) == {BUILTINS_PATH: []}


def test_another_file_named_builtins_is_ordinary(folder):
    folder.write({"builtins.xe": "native fn f();"})
    assert "builtins.xe:1 syntax" in folder.problems("builtins.xe")
