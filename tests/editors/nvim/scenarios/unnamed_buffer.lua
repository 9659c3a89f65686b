local editor = require('editor')

local function open_unnamed(lines)
  vim.cmd('enew | setfiletype xero')
  vim.fn.setline(1, lines)
  return vim.api.nvim_get_current_buf()
end

local first = open_unnamed({ 'println(absent);' })
editor.wait_for_diagnostics({ 'undefined-name' })

local second = open_unnamed({ 'items: array[=i32=] = [1];', 'println(items[3]);' })
editor.move_to(2, 'items')
editor.expect_in(editor.hover(), 'items: array[=i32=]')
editor.expect({ #vim.diagnostic.get(first), #vim.diagnostic.get(second) }, { 1, 0 })

vim.cmd('XeroRun')
editor.wait_for_view('run', '[exited with status 101')
local fault = vim.fn.getqflist()[1]
editor.expect({ fault.bufnr, fault.lnum }, { second, 2 })

editor.type(':write<CR>')
editor.wait_for_notice('this buffer has no file name')
editor.expect(vim.bo.modified, true)

editor.type(':write my file.xe<CR>')
editor.expect({ vim.fn.expand('%:t'), vim.bo.modified }, { 'my file.xe', false })
vim.fn.setline(2, 'println(items, absent);')
editor.wait_for_diagnostics({ 'undefined-name' })
editor.expect(#vim.fn.getbufinfo({ buflisted = true }), 2)
vim.cmd.write()
editor.expect(vim.fn.readfile('my file.xe')[2], 'println(items, absent);')

vim.cmd.file('renamed.xe')
vim.fn.setline(2, 'println(items)')
editor.wait_for_diagnostics({ 'syntax' })

-- A buffer that is no longer Xero stays detached under a new name.
vim.bo.filetype = 'text'
editor.notices = {}
vim.cmd.file('notes.txt')
editor.expect({ vim.lsp.get_clients({ bufnr = 0 }), editor.notices }, { {}, {} })

open_unnamed({ 'println(1);' })
editor.client()
editor.type(':write ++fileformat=dos dos.xe<CR>')
editor.expect(vim.fn.readfile('dos.xe', 'b'), { 'println(1);\r', '' })
