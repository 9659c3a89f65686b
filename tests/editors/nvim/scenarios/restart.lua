local editor = require('editor')

-- The only server is in the project, which is below the current folder.
editor.write('app/.venv/bin/xero-lsp', ('#!/bin/sh\nexec "%s" "$@"'):format(vim.fn.exepath('xero-lsp')))
vim.fn.setfperm('app/.venv/bin/xero-lsp', 'rwx------')
vim.env.PATH = ''
vim.secure.read = function()
  return true
end

editor.write('app/xero.project.toml', 'profile = "debug"')
editor.open('app/words.xe', 'fn word() -> string { return "saved"; }')
editor.client()
vim.fn.setline(1, 'fn word() -> string { return "edited"; }')
editor.open('app/main.xe', 'fn main() { println(words::word()); }')

-- A new server learns the unsaved text of every buffer.
editor.stop_server()
vim.cmd('XeroRun')
editor.expect_in(editor.text(editor.wait_for_view('run', '[exited')), 'edited')

-- From the run window, it is looked for where the file is.
editor.stop_server()
editor.type('<C-w>j:XeroIR<CR>')
editor.wait_for_view('listing', 'define')

-- A buffer that was edited while there was no server is still followed: through edits, rereading and reloading.
local function expect_output(text)
  vim.cmd('XeroRun')
  editor.expect_in(editor.text(editor.wait_for_view('run', '[exited')), text .. '\n[exited with status 0]')
end

vim.cmd('wincmd t | only')
editor.open('app/script/xero.project.toml', 'profile = "debug"')
editor.open('app/script/main.xe', 'fn main() { println(1); }')
editor.stop_server()
vim.cmd('substitute/1/2/')
expect_output('2')
vim.cmd('substitute/2/absent/')
editor.wait_for_diagnostics({ 'undefined-name' })
vim.cmd('substitute/absent/3/')
expect_output('3')

vim.cmd('edit!')
expect_output('1')

editor.write('app/script/main.xe', 'fn main() { println(4, missing); }')
vim.cmd.checktime()
editor.wait_for_diagnostics({ 'undefined-name' })
vim.cmd('substitute/, missing//')
expect_output('4')
