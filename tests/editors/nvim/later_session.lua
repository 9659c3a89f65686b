-- Neovim is started again after `first_install.lua`. `XERO_NOTICE` is the last thing that it should say, if anything.

local editor = require('editor')

editor.open('hello.xe', 'answer: i32 = 42;\nprintln(answer);')
if vim.env.XERO_NOTICE then
  editor.wait_for_notice(vim.env.XERO_NOTICE, 110)
  editor.expect(editor.notices[1], 'Xero: renewing the toolchain')
end
editor.move_to(2, 'answer')
editor.expect_in(editor.hover(), 'answer: i32')
editor.expect(#editor.notices, vim.env.XERO_NOTICE and 2 or 0)

if vim.env.XERO_ASKS_AGAIN then
  local before = editor.client()
  editor.notices = {}
  editor.type(':XeroInstall<CR>')
  editor.wait_for_notice('not installed', 110)
  assert(editor.client() ~= before)
  editor.type('Goprintln(missing);<Esc>')
  editor.wait_for_diagnostics({ 'undefined-name' })
end
