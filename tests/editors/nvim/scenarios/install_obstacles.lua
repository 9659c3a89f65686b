local editor = require('editor')

local PYTHON = vim.fn.exepath('python3')
local CLONE = vim.fn.fnamemodify(vim.env.XERO_PLUGIN, ':h:h')
local BIN = vim.fs.joinpath(vim.fn.getcwd(), 'bin')

local function fake(name, script)
  editor.write(vim.fs.joinpath(BIN, name), '#!/bin/sh\n' .. script)
  vim.fn.setfperm(vim.fs.joinpath(BIN, name), 'rwx------')
end

local function expect_refusal(part)
  editor.notices = {}
  editor.type(':XeroInstall<CR>')
  editor.wait_for_notice('not installed')
  editor.expect_in(editor.notices[#editor.notices], part)
  editor.expect(vim.lsp.get_clients({ _uninitialized = true }), {})
end

vim.env.PATH = BIN
editor.open('a.xe', 'println(1);')
editor.wait_for_notice('run :XeroInstall')
expect_refusal('clone the whole repository')

for _, name in ipairs({ 'pyproject.toml', 'scripts/checkout.py' }) do
  editor.write(CLONE .. '/' .. name, table.concat(vim.fn.readfile(vim.env.XERO_REPOSITORY .. '/' .. name), '\n'))
end
expect_refusal('found no Python 3.11')
vim.env.PYTHONUTF8 = nil
fake('python3', ('echo "mode=$PYTHONUTF8 streams=$PYTHONIOENCODING" > "%s/encodings"; exit 1'):format(BIN))
expect_refusal('found no Python 3.11')
editor.expect(vim.fn.readfile(BIN .. '/encodings'), { 'mode= streams=utf-8' })

-- This stands for a Python that was packaged without `venv`, and comes after the one that is too old.
fake('python3.12', ('exec "%s" "$@"'):format(PYTHON))
editor.write('shadow/venv.py', 'raise SystemExit("ensurepip is not available")')
vim.env.PYTHONPATH = vim.fs.joinpath(vim.fn.getcwd(), 'shadow')
expect_refusal('install python3-venv')

vim.env.PYTHONPATH, vim.env.PIP_NO_INDEX, vim.env.PIP_FIND_LINKS, vim.env.PIP_CONFIG_FILE = nil, '1', nil, '/dev/null'
expect_refusal('it needs the network')
local log = editor.notices[#editor.notices]:match('The log is (.*)')
editor.expect_in(table.concat(vim.fn.readfile(log), '\n'), 'No matching distribution')
