import pytest

from tests.support.commands import run_command
from tests.support.executables import build, run

pytestmark = pytest.mark.needs("cc")

CHAIN = """
    enum chain { end; link(i64, chain); }
    fn chain_of(length: i64) -> chain {
        made := chain::end;
        for (n in 0..length) made = chain::link(n, made);
        return made;
    }
"""


def run_limited(executable, limit):
    """Of these 120 MB, the stack takes 64."""
    return run_command(["sh", "-c", f'ulimit {limit} 120000 && exec "$0"', executable])


@pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
def test_blocks_keep_their_bytes_while_others_come_and_go(optimize, tmp_path):
    source = """
        use xero::{random, seq};
        chance := random::generator::seeded(1);
        (checked, wrong) := (0, 0);
        for (longest in [20, 700, 90, 20]) {
            blocks := seq::filled(8000, seq::filled(0, u8(0)));
            for (_ in 0..30000) {
                at := chance.below(blocks.len());
                checked += 1;
                for (i, byte in blocks[at]) if (byte != u8(at + i)) wrong += 1;
                match (chance.below(3)) {
                    0 => blocks[at] = [];
                    1 => { copy := blocks[at]; copy.push_back(u8(at + copy.len())); blocks[at] = copy; }
                    else => for (_ in 0..chance.below(longest)) blocks[at].push_back(u8(at + blocks[at].len()));
                }
            }
        }
        println(checked, wrong);
    """
    assert run(source, tmp_path, optimize).stdout == "120000 0\n"


@pytest.mark.parametrize("limit", ["-v", "-d"])
def test_what_one_size_has_freed_serves_any_other(limit, tmp_path):
    source = """
        use xero::seq;
        for (size in [100, 200, 300, 400, 500, 2000, 100, 3000000, 100]) {
            blocks: array[=array[=u8=]=];
            for (_ in 0..30000000 / (size + 100)) blocks.push_back(seq::filled(size, u8(1)));
        }
        println("done");
    """
    assert run_limited(build(source, tmp_path, optimize=True), limit).stdout == "done\n"


def test_a_few_lasting_blocks_do_not_hold_on_to_their_pages(tmp_path):
    source = """
        use xero::seq;
        kept: array[=array[=u8=]=];
        for (_ in 0..20) {
            blocks: array[=array[=u8=]=];
            for (n in 0..30000) {
                blocks.push_back(seq::filled(400, u8(1)));
                if (n % 30 == 0) kept.push_back(seq::filled(400, u8(2)));
            }
        }
        println(kept.len());
    """
    assert run_limited(build(source, tmp_path, optimize=True), "-v").stdout == "20000\n"


@pytest.mark.parametrize("limit", ["-v", "-d"])
def test_running_out_of_small_blocks_is_a_fault(limit, tmp_path):
    outcome = run_limited(build(CHAIN + 'print("before"); println(chain_of(1 << 30));', tmp_path, True), limit)
    assert (outcome.returncode, outcome.stdout) == (101, "before")
    assert outcome.stderr.startswith("main.xe:4:37: runtime error[out-of-memory]: cannot allocate 24 bytes")


@pytest.mark.needs("valgrind")
@pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
def test_valgrind_sees_each_block(optimize, tmp_path):
    source = CHAIN + "kept := chain_of(1000); println(kept); xero::os::exit(0);"
    report = run_command(["valgrind", build(source, tmp_path, optimize)])
    assert "in use at exit: 24,000 bytes in 1,000 blocks" in report.stderr


def test_a_string_that_is_cleared_and_widened_again_does_not_grow(tmp_path):
    source = """
        field := "";
        for (_ in 0..200) { field += 'a'; field += '茶'; print(field.len()); field.clear(); }
    """
    outcome = run_limited(build(source, tmp_path), "-v")
    assert (outcome.returncode, outcome.stdout) == (0, "2" * 200)
