"""`xero FILE.xe ARGS...`, which is also how the system starts a `#!` script."""

import os
import shlex

import pytest

from tests.support.commands import XERO, run_command, write_files, xero

SCRIPT = "#!/usr/bin/env xero\nprintln(xero::os::args());\n"


@pytest.mark.parametrize(
    ("line", "passed", "shows_tree"),
    [
        ("a.xe one 'two words' '' 三", "[one, two words, , 三]", False),
        (
            "a.xe --help --version -O2 -at --as --ast=1 run b.xe",
            "[--help, --version, -O2, -at, --as, --ast=1, run, b.xe]",
            False,
        ),
        ("a.xe one -a two", "[one, two]", True),
        ("--ast a.xe one", "[one]", True),
        ("a.xe one -- -a --tok -- two", "[one, -a, --tok, --, two]", False),
        ("a.xe -a -- -a", "[-a]", True),
        ("-- a.xe -a", "[-a]", False),
    ],
)
def test_what_follows_the_file_is_passed_on(line, passed, shows_tree):
    write_files(".", {"a.xe": SCRIPT})
    outcome = xero(*shlex.split(line))
    *tree, last = outcome.stdout.splitlines()
    assert (outcome.returncode, last, bool(tree)) == (0, passed, shows_tree)


@pytest.mark.parametrize("name", ["args.xe", "args", "build"])
def test_the_system_starts_a_script(name, tmp_path):
    write_files(".", {name: SCRIPT, "bin/xero": f'#!/bin/sh\nexec {shlex.join(XERO)} "$@"\n'})
    for file in (name, "bin/xero"):
        os.chmod(file, 0o755)
    outcome = run_command([f"./{name}", "a", "-b"], env={"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}"})
    assert (outcome.returncode, outcome.stdout) == (0, "[a, -b]\n")


def test_another_file_is_no_script():
    write_files(".", {"notes": "println(1);"})
    outcome = xero("notes")
    assert (outcome.returncode, outcome.stdout) == (2, "")


@pytest.mark.skipif(os.name == "nt", reason="making a link takes a privilege")
def test_a_linked_command_finds_the_modules_beside_its_script(tmp_path):
    script = "#!/usr/bin/env xero\nprintln(util::two());\n"
    write_files(tmp_path, {"tool/main.xe": script, "tool/util.xe": "fn two() -> i32 { return 2; }"})
    (tmp_path / "command").symlink_to("tool/main.xe")
    assert xero("command", cwd=tmp_path).stdout == "2\n"
