local editor = require('editor')

editor.open('waits.xe', 'println("ready");\nwhile (true) {}')
local client = editor.client()
local sent = {}
local notify = client.notify
client.notify = function(self, method, params)
  if method == 'xero/runInput' then
    table.insert(sent, { params.text, params['end'] })
  end
  return notify(self, method, params)
end

vim.cmd('XeroRun')
editor.wait_for_view('run', 'ready')
editor.type('<C-w>jiwrong<C-u>é你好<BS><Left>!<CR>no line end<C-d><C-d>')
editor.wait_for_view('run', 'ready\né你!\nno line end')
editor.wait_for('the end of input', function()
  return #sent == 3
end)
editor.expect(sent, { { 'é你!\n', false }, { 'no line end', false }, { '', true } })

editor.type('<C-c>')
editor.wait_for_view('run', 'no line end\n[stopped]')
