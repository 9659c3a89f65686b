-- A newcomer with a clone, a Python and no server.

local editor = require('editor')

local steps, echo = {}, vim.api.nvim_echo
vim.api.nvim_echo = function(chunks, ...)
  table.insert(steps, chunks[1][1])
  return echo(chunks, ...)
end

local other = editor.open('other.xe', 'println(missing);')
editor.open('hello.xe', '')
editor.wait_for_notice('run :XeroInstall')
vim.cmd('checkhealth xero')
editor.wait_for('the advice', function()
  return editor.has(editor.text(), 'run :XeroInstall')
end)
vim.cmd.bwipeout()
editor.expect(vim.fn.isdirectory(vim.fn.stdpath('data') .. '/xero'), 0)

editor.type(':XeroInstall<CR>')
editor.type('iprintln("你好");<Esc>')
editor.type(':XeroInstall<CR>')
editor.wait_for_notice('already being installed')
editor.wait_for_notice('the toolchain is installed', 110)
editor.expect_in(table.concat(steps, '\n'), 'Xero: installing: Installing collected packages')

editor.wait_for('the hidden buffer to be served', function()
  return #vim.diagnostic.get(other) == 1
end)
editor.expect(#vim.lsp.get_clients(), 1)
editor.type(':XeroRun<CR>')
editor.wait_for_view('run', '你好')
