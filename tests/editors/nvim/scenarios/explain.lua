local editor = require('editor')

-- It needs no Xero buffer.
vim.cmd('XeroExplain division-by-zero')
editor.wait_for_view('explanation', '# division-by-zero')
editor.type('q')
vim.cmd('XeroExplain no-such-code')
editor.wait_for_notice('there is no code `no-such-code`')

editor.open('two.xe', 'println(absent); count: i32 = "text";\nprintln(count);')
editor.wait_for_diagnostics({ 'undefined-name', 'type-mismatch' })
editor.expect(vim.fn.getcompletion('XeroExplain ty', 'cmdline'), { 'type-mismatch' })
editor.move_to(2, 'count')
vim.cmd('XeroExplain')
editor.wait_for_notice('there is no diagnostic here')
editor.move_to(1, '"text"')
vim.cmd('XeroExplain')
editor.expect(editor.wait_for_view('explanation', '# type-mismatch'), vim.api.nvim_get_current_buf())
editor.type('q')

-- A diagnostic may span lines, and share its first or last with another.
editor.open('spanning.xe', 'println(absent); count: i32 = [1,\n2]; println(count);')
editor.wait_for_diagnostics({ 'undefined-name', 'type-mismatch' })
editor.move_to(1, '[1')
vim.cmd('XeroExplain')
editor.expect_in(editor.text(editor.wait_for_view('explanation', '# ')), '# type-mismatch')
