local editor = require('editor')

-- A window's title is drawn by a format in which `%{...}` would be evaluated.
local name = '%{execute("let g:was_run = 1")}%#Error#.xe'
editor.open(name, 'fn main() { println("%{1} <Cmd>"); }')
vim.cmd('XeroRun')
local window = vim.fn.bufwinid(editor.wait_for_view('run', '%{1} <Cmd>\n[exited'))
editor.expect_in(vim.api.nvim_eval_statusline(vim.wo[window].winbar, { winid = window, use_winbar = true }).str, name)
editor.expect(vim.g.was_run, nil)
