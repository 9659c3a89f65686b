"""`extern fn` and `ptr`, against the C library."""

import pytest

from tests.support.executables import VALGRIND

pytestmark = pytest.mark.needs("cc")


def test_a_variadic_function_and_the_order_of_output(program):
    run = program("""
        extern fn printf(format: string, n: i8, x: f64, text: string, flag: bool) -> i32;
        extern fn write(stream: i32, text: string, size: i64) -> i64;
        print("1 ");
        printf("%d %.1f %s %d ", -2, 3.5, "é", true);
        write(1, "4 ", 2);
        println(5);
    """)
    assert run().stdout.decode() == "1 -2 3.5 é 1 4 5\n"


def test_extra_arguments_are_promoted_as_in_c(program):
    run = program("""
        extern fn printf(format: string, ...) -> i32;
        fn show[=T=](x: T) { printf("%d ", x); }
        tiny: i8 = -5;
        short: i16 = -300;
        single: f32 = 1.5;
        name := "艾达";
        long: i64 = -5000000000;
        alias: i64& = long;
        show(tiny); show(short); show(true);
        println(printf(format = "100%% "));
        printf("%.2f %s %s %lld\\n", single, name, name + "!", alias);
        printf("%d %g %d %g %d %g %d %g %d %g %d %g %d %g %d %g %d %g",
            1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5, 8, 8.5, tiny, single);
    """)
    assert run().stdout.decode().splitlines() == [
        "-5 -300 1 100% 5",
        "1.50 艾达 艾达! -5000000000",
        "1 1.5 2 2.5 3 3.5 4 4.5 5 5.5 6 6.5 7 7.5 8 8.5 -5 1.5",
    ]


def test_c_writes_through_an_extra_reference_and_no_copy_sees_that(program):
    run = program("""
        extern fn sscanf(text: string, format: string, ...) -> i32;
        struct reading { sensor: i32; value: f64; }
        fn rescanned(numbers: array[=i32=]) -> i32 { sscanf("4", "%d", &numbers[0]); return numbers[0]; }
        count := 1;
        latest: reading;
        numbers := [1, 2];
        before := numbers;
        println(sscanf("7 2.5 9", "%d %lf %d", &count, &latest.value, &numbers[1]), rescanned(numbers));
        println(count, latest.value, numbers, before);
    """)
    assert run().stdout == b"3 4\n7 2.500000 [1, 9] [1, 2]\n"


def test_printf_with_fixed_parameters_is_still_variadic(program):
    run = program("""
        extern fn printf(format: string, single: f32, double: f64) -> i32;
        show := printf;
        show("%g %g", 1.5, 2.5);
    """)
    assert run().stdout == b"1.5 2.5"


def test_a_name_may_be_declared_with_other_types_than_elsewhere(program, tmp_path):
    (tmp_path / "other.xe").write_text("extern fn strlen(text: string) -> i8;")
    run = program("""
        extern fn strlen(text: string) -> i64;
        extern fn malloc(size: i32) -> i64;
        extern fn free(address: i64);
        extern fn exit(status: i8);
        long := xero::str::repeat("a", 255);
        free(malloc(8));
        measure: fn(string) -> i64 = strlen;
        println(measure(long), other::strlen(text = long));
        exit(7);
    """)
    outcome = run()
    assert (outcome.returncode, outcome.stdout) == (7, b"255 -1\n")


@pytest.mark.needs("valgrind")
def test_memory_behind_a_pointer_may_be_read_as_any_type(program):
    run = program("""
        struct mixed { flag: bool; count: i16; next: ptr[=mixed=]; size: f32; }
        struct halves { low: i32; high: i32; }
        struct whole { bits: i64; }
        extern fn calloc(count: i64, size: i64) -> ptr[=mixed=];
        extern fn memset(block: ptr[=halves=], byte: i32, size: i64);
        extern fn free(block: ptr[=mixed=]);
        fn wiped(p: ptr[=halves=]) -> i32 { memset(p, 0, 8); return 0; }
        fn punned(a: ptr[=whole=], b: ptr[=halves=]) -> i64 { a[0].bits = 1; b[0].high = 1; return a[0].bits; }
        p := calloc(2, sizeof[=mixed=]());
        p[0].next = p;
        p[0].next[1].count = -2;
        println(sizeof[=mixed=](), ptr[=i16=](p)[13], p[1].next.is_null(), p[1].next, p.@pick(1).count);
        q := ptr[=halves=](p);
        println(punned(ptr[=whole=](p), q));
        println(q[0], wiped(q), q[0]);
        free(p);
    """)
    outcome = run(under=VALGRIND)
    assert outcome.stderr == b""
    assert outcome.stdout.decode().splitlines() == [
        "24 -2 true 0x0 -2",
        str(2**32 + 1),
        "halves { low = 1, high = 1 } 0 halves { low = 0, high = 0 }",
    ]


def test_a_crash_keeps_what_was_printed(program):
    run = program("""
        extern fn getenv(name: string) -> ptr[=i8=];
        unset := getenv("UNSET");
        print("before");
        println(unset[0]);
    """)
    outcome = run(env={})
    assert (outcome.returncode, outcome.stdout) == (-11, b"before")
