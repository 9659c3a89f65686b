"""A program that calls `xero::fs` as its input says: a line such as `rename|old|new` for each call."""

FILE_TOOL = """
use xero::{fs, io};

fn report[=T=](outcome: result[=T, fs::error=]) {
    match (outcome) {
        result::ok(value) => println(value);
        result::error(e) => println(string(e.kind).split("::").last().unwrap(), e);
    }
}

for (line in io::read_all().lines()) {
    words := line.split('|');
    path := words[1];
    match (words[0]) {
        "read" => report(fs::read(path));
        "read_bytes" => report(fs::read_bytes(path));
        "write" => report(fs::write(path, words[2]));
        "write_bytes" => report(fs::write_bytes(path, words[2].to_bytes()));
        "append" => report(fs::append(path, words[2]));
        "create_folder" => report(fs::create_folder(path));
        "remove" => report(fs::remove(path));
        "rename" => report(fs::rename(path, words[2]));
        "list" => report(fs::list(path));
        _ => println(fs::exists(path), fs::is_folder(path));
    }
}
"""
