"""`write_file` leaves a regular file whole if it fails, and changes nothing about it but its text."""

import os
import resource
import stat
import subprocess

import pytest

from tests.support.access_lists import FOR_NEW_FILES, OWN, access_list, let_read
from tests.support.commands import write_files
from tests.support.executables import build

pytestmark = pytest.mark.needs("cc")

# Permissions do not bind root, so the program gives that up when asked.
SAVE = """
    extern fn setuid(user: i32) -> i32;
    arguments := xero::os::args();
    if (arguments.len() > 2) setuid(65534);
    print("<");
    is_saved := xero::io::write_file(arguments[0], arguments[1]);
    print(f">{is_saved}");
"""
MOST_BYTES = 1000


@pytest.fixture(scope="module", params=[False, True], ids=["O0", "O2"])
def executable(request, tmp_path_factory):
    return build(SAVE, tmp_path_factory.mktemp("built"), request.param)


@pytest.fixture
def save(executable, tmp_path):
    def limit():
        os.umask(0o027)
        resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_BYTES, MOST_BYTES))

    def run(*arguments):
        outcome = subprocess.run([executable, *arguments], cwd=tmp_path, capture_output=True, preexec_fn=limit)
        return {b"<>true": True, b"<>false": False}[outcome.stdout]

    return run


def texts_in(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("old", ["", "old", "o" * 2000, "o" * 9000], ids=len)
@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_a_file_holds_all_of_the_old_text_or_all_of_the_new(old, link, save, tmp_path):
    write_files(tmp_path, {"file": old})
    (tmp_path / "file").chmod(0o751)
    names = ["file", "link"] if link else ["file"]
    if link:
        link(tmp_path / "file", tmp_path / "link")
    assert (save(names[-1], "n" * 3000), texts_in(tmp_path)) == (False, dict.fromkeys(names, old))
    assert (save(names[-1], "新"), texts_in(tmp_path)) == (True, dict.fromkeys(names, "新"))
    assert stat.S_IMODE((tmp_path / "file").stat().st_mode) == 0o751
    assert (tmp_path / "link").is_symlink() == (link is os.symlink)


@pytest.mark.parametrize("name", ["folder/new", "link"])
def test_a_new_file_is_made_whole_or_not_at_all(name, save, tmp_path):
    folder = tmp_path / "folder"
    folder.mkdir()
    (tmp_path / "link").symlink_to("folder/link")
    (folder / "link").symlink_to("new")
    assert (save(name, "n" * 3000), texts_in(folder)) == (False, {})
    assert (save(name, "new"), texts_in(folder)) == (True, {"new": "new", "link": "new"})
    assert stat.S_IMODE((folder / "new").stat().st_mode) == 0o640
    assert (tmp_path / "link").is_symlink()


def test_whoever_has_the_file_open_still_reads_all_of_the_old_text(save, tmp_path):
    name = "n" * 255
    write_files(tmp_path, {name: "old"})
    with open(tmp_path / name) as reader:
        assert (save(name, "new"), reader.read(), texts_in(tmp_path)) == (True, "old", {name: "new"})


@pytest.mark.parametrize("folder_mode", [0o555, 0o777], ids=oct)
def test_the_permission_of_the_file_decides_and_its_owner_stays(folder_mode, save, tmp_path):
    write_files(tmp_path, {"locked": "old", "open": "old"})
    (tmp_path / "locked").chmod(0o444)
    (tmp_path / "open").chmod(0o666)
    tmp_path.chmod(folder_mode)
    assert (save("locked", "new", "plain user"), save("open", "n" * 3000, "plain user")) == (False, False)
    assert texts_in(tmp_path) == {"locked": "old", "open": "old"}
    assert (save("open", "n", "plain user"), texts_in(tmp_path)) == (True, {"locked": "old", "open": "n"})
    assert (tmp_path / "open").stat().st_uid == os.getuid()


def test_extended_attributes_stay(save, tmp_path):
    write_files(tmp_path, {"file": "old"})
    try:
        os.setxattr(tmp_path / "file", "user.note", b"kept")
    except OSError:
        pytest.skip("needs a file system with extended attributes")
    assert (save("file", "new"), texts_in(tmp_path)) == (True, {"file": "new"})
    assert os.getxattr(tmp_path / "file", "user.note") == b"kept"


@pytest.mark.parametrize("reader", [1001, 1002], ids=["the folder's", "its own"])
def test_an_access_list_stays_in_a_folder_that_gives_new_files_one(reader, save, tmp_path):
    write_files(tmp_path, {"file": "old"})
    let_read(tmp_path, 1001, FOR_NEW_FILES)
    let_read(tmp_path / "file", reader)
    inode = (tmp_path / "file").stat().st_ino
    assert (save("file", "new"), texts_in(tmp_path)) == (True, {"file": "new"})
    assert os.getxattr(tmp_path / "file", OWN) == access_list(reader)
    was_replaced_by_draft = (tmp_path / "file").stat().st_ino != inode
    assert was_replaced_by_draft == (reader == 1001)


def test_a_fifo_is_written_to(save, tmp_path):
    os.mkfifo(tmp_path / "fifo")
    reader = os.open(tmp_path / "fifo", os.O_RDONLY | os.O_NONBLOCK)
    assert (save("fifo", "sent"), os.read(reader, 9), (tmp_path / "fifo").is_fifo()) == (True, b"sent", True)
    os.close(reader)


def test_standard_output_keeps_its_order_in_a_pipe_and_in_a_file(executable, tmp_path):
    command = [executable, "/dev/stdout", "text"]
    with open(tmp_path / "log", "wb") as log:
        subprocess.run(command, stdout=log)
    assert subprocess.run(command, capture_output=True).stdout == (tmp_path / "log").read_bytes() == b"<text>true"


def test_a_file_named_by_its_descriptor_stays_that_file(executable, tmp_path):
    write_files(tmp_path, {"file": "old text"})
    with open(tmp_path / "file", "r+") as file:
        subprocess.run([executable, f"/dev/fd/{file.fileno()}", "new"], pass_fds=[file.fileno()], capture_output=True)
        assert file.read() == "new"
