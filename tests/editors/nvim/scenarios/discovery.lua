local editor = require('editor')

local REAL_SERVER = vim.fn.exepath('xero-lsp')
local STARTS = vim.fs.joinpath(vim.fn.getcwd(), 'starts')
local IGNORE, ALLOW = 1, 4

--- A server that records that it was started.
local function install(folder, name)
  local program = vim.fs.joinpath(vim.fn.getcwd(), folder, 'xero-lsp')
  editor.write(program, ('#!/bin/sh\necho %s >> "%s"\nexec "%s" "$@"'):format(name, STARTS, REAL_SERVER))
  vim.fn.setfperm(program, 'rwx------')
  return program
end

local function expect_server(file, name)
  editor.open(file, 'println(1);')
  editor.stop_server()
  editor.expect(vim.fn.readfile(STARTS), { name })
  vim.fn.delete(STARTS)
end

local questions, answer = 0, IGNORE
vim.fn.confirm = function()
  questions = questions + 1
  return answer
end

-- Neither a relative entry of PATH nor an environment that the user ignores is run.
vim.env.PATH = '.:bin'
install('.', 'current')
install('bin', 'relative')
editor.open('nothing.xe', '')
editor.wait_for_notice('xero-lsp was not found')
install('opened/.venv/bin', 'opened')
editor.open('opened/source/a.xe', '')
editor.wait_for_notice('is not trusted')
editor.expect({ questions, vim.fn.filereadable(STARTS) }, { 1, 0 })

vim.env.PATH = vim.fs.dirname(install('global', 'path'))
expect_server('opened/b.xe', 'path')
editor.expect(questions, 1)

answer = ALLOW
install('mine/venv/bin', 'mine')
expect_server('mine/source/a.xe', 'mine')
editor.expect(questions, 2)

install('odd|name/.venv/bin', 'odd')
expect_server('odd|name/a.xe', 'path')

-- Activating an environment is consent.
vim.env.PATH = vim.fs.dirname(install('active/.venv/bin', 'active'))
expect_server('active/a.xe', 'active')
editor.expect(questions, 2)

vim.env.PATH = ('"%s"'):format(vim.fs.dirname(install('in quotes', 'quoted path')))
expect_server('quoted.xe', 'quoted path')

vim.g.xero_server_path = install('chosen one', 'setting')
expect_server('mine/b.xe', 'setting')
vim.g.xero_server_path = ('"%s"'):format(vim.g.xero_server_path)
expect_server('mine/quoted.xe', 'setting')

vim.g.xero_server_path = 'bin/xero-lsp'
editor.open('mine/c.xe', '')
editor.wait_for_notice('g:xero_server_path is "bin/xero-lsp"')
editor.expect(vim.fn.filereadable(STARTS), 0)

vim.lsp.config('xero', { cmd = { install('own', 'command') } })
expect_server('mine/d.xe', 'command')
