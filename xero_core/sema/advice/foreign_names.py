"""What other languages call things, which no likeness of spelling would find.

Each entry gives Xero's forms, best first, and then their names. In a form, `$0` is what stands before the dot, or else
the first argument, and `$1` the next.
"""

from typing import Final


def _by_their_name(table: dict[str, str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for ours, theirs in table.items():
        for name in theirs.split():
            found.setdefault(name, []).append(ours)
    return found


METHODS: Final = _by_their_name(
    {
        "len": "length size count Len",
        "push_back": "push append add emplace_back",
        "push_front": "unshift appendleft",
        "add": "insert push push_back append",
        "push": "add insert push_back",
        "has": "contains contains_key containsKey includes has_key",
        "contains": "has includes",
        "find_first": "find index_of indexOf",
        "find_last": "rfind lastIndexOf",
        "index_of": "indexOf",
        "has_prefix": "starts_with startswith startsWith",
        "has_suffix": "ends_with endswith endsWith",
        "is_empty": "empty isEmpty",
        "is_digit": "isdigit is_ascii_digit",
        "is_alpha": "isalpha is_ascii_alphabetic",
        "is_error": "is_err",
        "pad_end": "ljust padEnd",
        "pad_start": "rjust padStart",
        "peek": "top",
        "pop_back": "pop",
        "take_back": "pop",
        "remove": "delete discard erase",
        "to_bytes": "bytes as_bytes encode",
        "to_lower": "lower to_lowercase toLowerCase",
        "to_upper": "upper to_uppercase toUpperCase",
        "trim": "strip",
        "trim_end": "rstrip trimEnd",
        "trim_start": "lstrip trimStart",
        "words": "split_whitespace",
        "lines": "splitlines",
    }
)
"""The methods that differ only in name."""

COPIERS: Final = ("clone", "copy", "to_owned", "to_vec")

CALLS: Final = _by_their_name(
    {
        "$0.len()": "len strlen length size",
        'f"{$0}"': "str String to_string toString std::to_string String.valueOf Integer.toString strconv.Itoa",
        "$0.parse_i64().unwrap()": "int parseInt Integer.parseInt std::stoi",
        "$0.parse_f64().unwrap()": "float parseFloat Double.parseDouble std::stod",
        "i32($0)": "int ord",
        "f64($0)": "float double float64",
        "char($0)": "chr",
        "$0": "iter into_iter into collect copied cloned chars to_string as_str items String::from "
        + " ".join(COPIERS),
        "!$0": "not",
        "(-$0)": "reversed rev",
        "$0.words()": "split",
        "$0 == $1": "equals",
        "$0[$1]": "charAt at",
        "$0[$1..$2].to_string()": "substring",
        "$0 += $1": "extend extend_from_slice addAll push_str",
        "$0[$1] = $2": "put insert set",
        "$0.get($1).unwrap_or($2)": "getOrDefault",
        "$1.join($0)": "join",
        "$0.sum()": "sum",
        "$0.min().unwrap()": "min",
        "$0.max().unwrap()": "max",
        "$0.take_back().unwrap()": "pop",
        "$0.last().unwrap()": "back",
        "$0.first().unwrap()": "front",
        "xero::math::power($0, $1)": "pow",
        "xero::math::pow($0, $1)": "powf powi",
        "xero::math::abs($0)": "fabs",
        "xero::io::read_line().unwrap()": "input",
    }
)
"""The functions and methods whose call takes another shape."""

VALUES: Final = _by_their_name(
    {
        "option::none": "None none null nil nullptr NULL",
        "option::some": "Some some",
        "result::ok": "Ok ok",
        "result::error": "Err",
        "self": "this",
        "println": "puts console.log System.out.println fmt.Println",
        "print": "System.out.print",
        "xero::io::eprintln": "console.error System.err.println",
        "xero::math::i32_max": "INT_MAX Integer.MAX_VALUE math.MaxInt32",
        "xero::math::i32_min": "INT_MIN Integer.MIN_VALUE math.MinInt32",
        "xero::math::pi": "M_PI std::f64::consts::PI",
    }
)
"""The values and functions that differ only in name."""

MODULES: Final = {"Math": "math", "std": "math", "strings": "str"} | dict.fromkeys(("i32", "i64", "f32", "f64"), "math")
"""The library's module that has the members of each of theirs."""

EMPTY_MAKERS: Final = frozenset(
    {
        "Vec::new",
        "VecDeque::new",
        "HashMap::new",
        "HashSet::new",
        "String::new",
        "list",
        "dict",
        "array::new",
        "map::new",
    }
)
