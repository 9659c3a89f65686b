@rem Runs the tests that need no editor, valgrind, Wine or qemu, setting up first if need be. Arguments go to pytest.
@"%~dp0start.cmd" test %*
