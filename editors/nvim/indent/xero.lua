if vim.b.did_indent then
  return
end
vim.b.did_indent = true

vim.bo.autoindent = true
vim.bo.indentexpr = "v:lua.require'xero.indent'.of_line(v:lnum)"
vim.bo.indentkeys = '0{,0},0),0],!^F,o,O,0=else,0=elif'

vim.b.undo_indent = 'setlocal autoindent< indentexpr< indentkeys<'
