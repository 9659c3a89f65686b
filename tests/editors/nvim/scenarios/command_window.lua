local editor = require('editor')

local function wait_for_answers()
  local client = vim.lsp.get_clients({ name = 'xero' })[1]
  editor.wait_for('every answer', function()
    return next(client.requests) == nil
  end)
end

editor.open('twice.xe', 'fn twice(n: i32) -> i32 { return n * 2; }\nprintln(twice(617));')
editor.client()

-- Answers come while it is open.
editor.type(':XeroIR | XeroNotes<CR>:XeroRun<CR>q:')
wait_for_answers()
editor.type(':quit<CR>')
editor.wait_for_view('listing', '617')
editor.wait_for_view('run', '1234')
editor.wait_for('the list of notes', function()
  return vim.fn.getloclist(0, { winid = 0 }).winid ~= 0
end)

editor.type(':XeroExplain division-by-zero<CR>q:')
wait_for_answers()
editor.type(':quit<CR>')
local page = editor.wait_for_view('explanation', '# division-by-zero')

-- An explanation outlasts a visit to it, but not a move to another window.
editor.type(':<C-f>')
editor.type(':quit<CR>')
editor.expect(vim.api.nvim_get_current_buf(), page)
editor.type('<C-w>t')
editor.wait_for('the explanation to close', function()
  return editor.view('explanation') == nil
end)
