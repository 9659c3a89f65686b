# The tests on real machines of each system. `.ci/run` has the rest: lints, Wine, qemu and the editors.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-24.04, python: "3.11", tests: tests }
          - { system: ubuntu-24.04-arm, python: "3.13", tests: tests/conformance tests/workspace tests/server }
          - { system: windows-2025, python: "3.11", tests: tests/windows tests/workspace }
          - { system: macos-15, python: "3.13", tests: tests/conformance tests/workspace }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: pwsh
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Install gdb and valgrind
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes gdb valgrind
      - name: Run an example
        run: scripts/xero run examples/mandelbrot.xe
      - name: Run the tests
        run: scripts/test --durations=20 ${{ matrix.tests }}
      - name: Run the tests that need valgrind
        if: runner.os == 'Linux'
        run: scripts/test-valgrind --durations=10 ${{ matrix.tests }}
