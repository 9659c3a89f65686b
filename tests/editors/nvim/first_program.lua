-- Opens a file with a mistake, hovers, jumps, mends the mistake and runs the unsaved buffer.

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 20), 'timed out waiting for ' .. what)
end

local function move_to(line, word)
  vim.api.nvim_win_set_cursor(0, { line, vim.fn.getline(line):find(word, 1, true) - 1 })
end

local shown
vim.lsp.handlers['window/showMessage'] = function(_, params)
  shown = params.message
end

vim.fn.writefile({
  '## 加倍 😀 ## fn twice(n: i32) -> i32 { return n * 2; }',
  'fn main() {',
  '    println("é😀你好", twice(21), missing);',
  '}',
}, 'first 程序.xe')
vim.cmd.edit(vim.fn.fnameescape('first 程序.xe'))
local buffer = vim.api.nvim_get_current_buf()
assert(vim.bo.filetype == 'xero', 'the filetype is ' .. vim.bo.filetype)

wait_for('a diagnostic', function()
  return #vim.diagnostic.get(buffer) > 0
end)
local diagnostics = vim.diagnostic.get(buffer)
local mistake = diagnostics[1]
assert(#diagnostics == 1 and mistake.code == 'undefined-name', vim.inspect(diagnostics))
local underlined = vim.api.nvim_buf_get_text(buffer, mistake.lnum, mistake.col, mistake.end_lnum, mistake.end_col, {})
assert(underlined[1] == 'missing', vim.inspect(underlined))

move_to(3, 'twice')
vim.lsp.buf.hover()
wait_for('a hover', function()
  return vim.b[buffer].lsp_floating_preview ~= nil
end)
local float = vim.api.nvim_win_get_buf(vim.b[buffer].lsp_floating_preview)
local hover = table.concat(vim.api.nvim_buf_get_lines(float, 0, -1, false), '\n')
assert(hover:find('fn twice(n: i32) -> i32', 1, true), hover)

vim.lsp.buf.definition()
wait_for('the jump', function()
  return vim.fn.line('.') == 1
end)
assert(vim.fn.col('.') == vim.fn.getline(1):find('twice'), 'jumped to column ' .. vim.fn.col('.'))

vim.api.nvim_buf_set_text(buffer, mistake.lnum, mistake.col, mistake.end_lnum, mistake.end_col, { '"mended"' })
wait_for('the diagnostic to go', function()
  return #vim.diagnostic.get(buffer) == 0
end)

local client = vim.lsp.get_clients({ bufnr = buffer, name = 'xero' })[1]
local document = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
local lens = client:request_sync('textDocument/codeLens', document, 30000, buffer).result[1]
assert(lens.range.start.line == 1, vim.inspect(lens))
client:exec_cmd(lens.command, { bufnr = buffer })
wait_for('the run', function()
  return shown ~= nil
end)
assert(shown:find('é😀你好 42 mended', 1, true), shown)

client:stop()
wait_for('the server to exit', function()
  return vim.lsp.get_client_by_id(client.id) == nil
end)
