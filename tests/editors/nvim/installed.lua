-- What a newcomer does after following the install lines.

local editor = require('editor')

editor.open('hello.xe', 'answer: i32 = 42;\nprintln(answer);')
editor.move_to(2, 'answer')
editor.expect_in(editor.hover(), 'answer: i32')

vim.cmd.help(':XeroRun')
editor.expect(vim.fn.expand('%:t'), 'xero.txt')
