local editor = require('editor')

local other_toml = editor.open('Cargo.toml', 'modules = 3')
editor.write('main.xe', 'println(1);')
editor.open('xero.project.toml', 'profile = "debug"\nmodules = 3')
local client = editor.client()
local mistake = editor.wait_for('a diagnostic', function()
  return vim.diagnostic.get(0)[1]
end)
editor.expect({ vim.bo.filetype, mistake.lnum }, { 'toml', 1 })
editor.expect(vim.lsp.get_clients({ bufnr = other_toml }), {})

vim.fn.setline(2, 'modules = ["main.xe"]')
editor.wait_for_diagnostics({})
vim.cmd('XeroRun')
editor.wait_for_view('run', '1\n[exited with status 0]')

editor.open('elsewhere/loose.xe', 'println(2);')
editor.expect(editor.client().id, client.id)
