local editor = require('editor')

local buffer = editor.open(
  'first 程序.xe',
  [[
## 加倍 😀 ## fn twice(n: i32) -> i32 { return n * 2; }
fn main() {
    println("é😀你好", twice(21), missing);
}]]
)
local mistake = editor.wait_for_diagnostics({ 'undefined-name' })[1]
editor.expect(vim.api.nvim_buf_get_text(buffer, 2, mistake.col, mistake.end_lnum, mistake.end_col, {}), { 'missing' })

editor.move_to(3, 'twice')
editor.expect_in(editor.hover(), 'fn twice(n: i32) -> i32')

vim.lsp.buf.hover()
editor.wait_for('a coloured hover', function()
  local window = vim.b.lsp_floating_preview
  local marks = window and vim.inspect_pos(vim.api.nvim_win_get_buf(window), 1, #'fn t').extmarks or {}
  return marks[1] and marks[1].opts.hl_group == 'Function'
end)

vim.lsp.buf.definition()
editor.wait_for('the jump', function()
  return vim.fn.line('.') == 1
end)
editor.expect(vim.fn.col('.'), (vim.fn.getline(1):find('twice')))

vim.lsp.buf.rename('doubled')
editor.wait_for('the rename', function()
  return editor.has(editor.text(), 'fn doubled(') and editor.has(editor.text(), '你好", doubled(21)')
end)

editor.move_to(3, 'missing')
vim.o.completeopt = 'menuone'
editor.type('cwdoub<C-x><C-o>')
editor.wait_for('the completion', function()
  return editor.has(vim.fn.getline(3), '(21), doubled')
end)
editor.type('(1)<Esc>')
editor.expect(vim.fn.getline(3), '    println("é😀你好", doubled(21), doubled(1));')
editor.wait_for_diagnostics({})

editor.type('oitems: array = [1.5];<Esc>')
editor.wait_for_hint('f64')

editor.stop_server()
