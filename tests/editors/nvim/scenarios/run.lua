local editor = require('editor')

local ENDLESS = 'println("started");\nwhile (true) {}'

local function run(text)
  vim.api.nvim_buf_set_lines(0, 0, -1, false, vim.split(text, '\n'))
  vim.cmd('XeroRun')
end

local function wait_for_no_requests()
  editor.wait_for('every run to end', function()
    return not vim.iter(pairs(editor.client().requests)):any(function(_, request)
      return request.method == 'workspace/executeCommand'
    end)
  end)
end

vim.cmd('XeroRun')
editor.wait_for_notice('this is not a Xero file')

-- The unsaved text runs, even if the server has yet to start.
local source = editor.open('100% %{main}.xe', 'println("saved");')
run('print("é😀你好", 6 * 7);')
editor.wait_for_view('run', 'é😀你好 42\n[exited with status 0]')
editor.expect(vim.api.nvim_get_current_buf(), source)
local window = vim.fn.bufwinid(editor.view('run'))
local title = vim.api.nvim_eval_statusline(vim.wo[window].winbar, { winid = window, use_winbar = true }).str
editor.expect(vim.trim(title), '100% %{main}.xe: exited with status 0')

run(ENDLESS)
editor.wait_for_view('run', 'started')
vim.cmd('XeroStop')
editor.wait_for_view('run', 'started\n[stopped]')
vim.cmd('XeroStop')
editor.wait_for_notice('no program is running')

-- A new run replaces the last, in the same window.
run(ENDLESS)
editor.wait_for_view('run', 'started')
run('println("second");')
editor.wait_for_view('run', 'second\n[exited with status 0]')
editor.expect(#vim.api.nvim_list_wins(), 2)
wait_for_no_requests()

run(ENDLESS)
editor.wait_for_view('run', 'started')
editor.type('<C-w>jq')
editor.expect(editor.view('run'), nil)
wait_for_no_requests()

vim.api.nvim_buf_set_lines(0, 0, -1, false, { 'println("from the lens");' })
local document = { textDocument = vim.lsp.util.make_text_document_params(source) }
local lens = editor.client():request_sync('textDocument/codeLens', document, 60000, source).result[1]
editor.client():exec_cmd(lens.command, { bufnr = source })
editor.wait_for_view('run', 'from the lens\n[exited with status 0]')

run(ENDLESS)
editor.wait_for_view('run', 'started')
editor.client():stop(true)
editor.wait_for_view('run', '[ended with the server]')
run('println("restarted");')
editor.wait_for_view('run', 'restarted\n[exited with status 0]')
