local editor = require('editor')

editor.open('flood.xe', 'count: i64 = 0;\nwhile (true) { count += 1; println("line", count, "of a flood of output"); }')
vim.cmd('XeroRun')
local pane = editor.wait_for_view('run', 'flood')
editor.wait_for('more output than a result holds', function()
  local count = vim.fn.getbufoneline(pane, vim.api.nvim_buf_line_count(pane) - 1):match('line (%d+) of')
  return count and tonumber(count) > 50000
end)

editor.move_to(2, 'count')
editor.expect_in(editor.hover(), 'count: i64')

vim.cmd('XeroStop')
editor.wait_for_view('run', '[stopped]')
local lines = vim.api.nvim_buf_line_count(pane)
assert(lines <= vim.bo[pane].scrollback + vim.o.lines, lines .. ' lines are kept')
editor.expect(vim.fn.line('.', vim.fn.bufwinid(pane)), lines)
