"""`xero::fs` on Windows, by `xero run` and as an executable."""

import subprocess

from tests.support.commands import TIMEOUT_SECONDS, write_files
from tests.support.file_tool import FILE_TOOL


def answers(command, lines):
    """What the program prints for each line, without the reason for a failure."""
    outcome = subprocess.run(command, input="\n".join(lines).encode(), capture_output=True, timeout=TIMEOUT_SECONDS)
    assert (outcome.returncode, outcome.stderr) == (0, b"")
    return [line.partition(": ")[0] for line in outcome.stdout.decode().splitlines()]


def test_files_and_folders_with_chinese_names(command_for, folder):
    command = command_for(FILE_TOOL)
    write_files(folder, {"旧/乱": b"caf\xe9", "旧/记": "\ufeff一\x1a二"})
    steps = [
        ("create_folder|箱\\内/深\\", "()"),
        (f"create_folder|{folder}\\箱\\空", "()"),
        ("create_folder|箱", "()"),
        ("write|箱/😀|甲", "()"),
        ("append|箱/😀|\x1a", "()"),
        ("append|箱/😀|b", "()"),
        ("read_bytes|箱\\😀", "[231, 148, 178, 26, 98]"),
        ("append|箱/ｚ|新", "()"),
        ("write_bytes|箱/a|一", "()"),
        ("list|箱", "[a, 内, 空, ｚ, 😀]"),
        ("list|箱\\空\\", "[]"),
        ("list|箱/内/", "[深]"),
        ("look|箱", "true true"),
        ("look|箱/", "true true"),
        ("look|箱/a", "true false"),
        ("look|无/a", "false false"),
        ("look|箱/*", "false false"),
        ("rename|箱/ｚ|箱/a", "()"),
        ("read|箱/a", "新"),
        ("rename|箱/空|箱/a", "exists 箱/空"),
        ("rename|箱/内|箱/外", "()"),
        ("remove|箱/外", "other 箱/外"),
        ("remove|箱/外/深", "()"),
        ("remove|箱/😀", "()"),
        ("list|箱", "[a, 外, 空]"),
        ("read|旧/记", "一\x1a二"),
        ("read|旧/乱", "not_text 旧/乱"),
        ("create_folder|箱/a", "exists 箱/a"),
        ("create_folder|箱/a/b", "exists 箱/a/b"),
        ("remove|箱/a\0b", "other 箱/ab"),
        ("list|", "not_found "),
        *[
            (f"{name}|{path}|x", f"not_found {path}")
            for name in ("read", "read_bytes", "remove", "rename", "list")
            for path in ("无", "无/a")
        ],
        *[(f"{name}|无/a|x", "not_found 无/a") for name in ("write", "write_bytes", "append")],
    ]
    lines = [line for line, _ in steps]
    assert list(zip(lines, answers(command, lines), strict=True)) == steps

    with open(folder / "箱/a", "rb"):
        assert answers(command, ["remove|箱/a", "rename|旧/记|箱/a", "read|箱/a"]) == [
            "denied 箱/a",
            "denied 旧/记",
            "新",
        ]


def test_a_path_may_be_longer_than_260_units(command_for, folder):
    deep = "/".join(["深" * 60] * 5)
    steps = [
        (f"create_folder|{deep}", "()"),
        (f"write|{deep}/甲|一", "()"),
        (f"write|{deep}/./甲|二", "()"),
        (f"rename|{deep}/甲|{deep}/../乙", "()"),
        (f"read|{folder}/{deep}/../乙", "二"),
        (f"read|\\\\?\\{(folder / deep).with_name('乙')}", "二"),
        (f"list|{deep}/../", f"[乙, {'深' * 60}]"),
        (f"look|{deep}", "true true"),
        (f"look|{deep}/../乙", "true false"),
        (f"remove|{deep}/../乙", "()"),
        *[(f"remove|{deep[: 61 * depth - 1]}", "()") for depth in range(5, 0, -1)],
    ]
    assert answers(command_for(FILE_TOOL), [line for line, _ in steps]) == [answer for _, answer in steps]
