local editor = require('editor')

local function report()
  vim.cmd('checkhealth xero')
  local text = editor.wait_for('the report', function()
    return editor.has(editor.text(), 'its log is in') and editor.text()
  end)
  vim.cmd.bwipeout()
  return text
end

vim.g.xero_server_path = '/no/such/xero-lsp'
editor.expect_in(report(), 'ERROR g:xero_server_path is "/no/such/xero-lsp"')

vim.g.xero_server_path = nil
editor.open('a.xe', '')
editor.client()
local healthy = report()
editor.expect_in(healthy, 'at ' .. vim.fn.exepath('xero-lsp'))
editor.expect_in(healthy, 'the server is running')
assert(not healthy:find('ERROR') and not healthy:find('WARNING'), healthy)
