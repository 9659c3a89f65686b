local editor = require('editor')

vim.g.xero_annotations = false
vim.lsp.config('xero', { settings = { xero = { lint = { portable = true } } } })
editor.open('script.xe', 'println(1);')
local warning = editor.wait_for('a warning about portability', function()
  return vim.diagnostic.get(0)[1]
end)
editor.expect_in(warning.code, 'portable')
editor.expect(vim.lsp.inlay_hint.is_enabled({ bufnr = 0 }), false)
