local editor = require('editor')

local PICK = 'fn pick(items: array[=i32=]) -> i32 { print("é😀"); return items[5]; }'
editor.write('app/xero.project.toml', 'profile = "debug"')
editor.write('app/lists.xe', PICK)
editor.open('app/main.xe', 'fn main() {\n\tprintln("你好", lists::pick([1, 2]));\n}')
vim.cmd('XeroRun')
editor.wait_for_view('run', '[exited with status 101')
editor.expect(editor.quickfix(), {
  { 'lists.xe', 1, PICK:find('items%['), 'runtime error[index-out-of-range]: index 5 is out of range for length 2' },
  { 'main.xe', 2, vim.fn.getline(2):find('lists'), 'in `pick`, called here' },
})
vim.cmd('cc')
editor.expect({ vim.fn.expand('%:.'), vim.fn.expand('<cword>') }, { 'app/lists.xe', 'items' })

editor.type('<C-w>j:XeroExplain<CR>')
editor.wait_for_view('explanation', '# index-out-of-range')
editor.type('q')
vim.cmd('copen | call cursor(2, 1) | XeroExplain')
editor.wait_for_view('explanation', '# index-out-of-range')
editor.type('q')
vim.cmd('cclose | 1wincmd w')

vim.fn.setline(1, 'fn pick(items: array[=i32=]) -> i32 { print(absent); return "text"; }')
vim.cmd('XeroRun')
editor.wait_for_view('run', '[exited with status 1;')
for _, code in ipairs({ 'type-mismatch', 'undefined-name' }) do
  vim.fn.win_gotoid(vim.fn.bufwinid(editor.view('run')))
  vim.fn.cursor(vim.fn.search(code, 'w') + 1, 1)
  vim.cmd('XeroExplain')
  editor.wait_for_view('explanation', '# ' .. code)
  editor.type('q')
end
vim.cmd('1wincmd w')

vim.fn.setline(1, 'fn pick(items: array[=i32=]) -> i32 { return absent; }')
vim.cmd('XeroRun')
editor.wait_for_view('run', '[exited with status 1;')
editor.expect(editor.quickfix(), { { 'lists.xe', 1, 46, 'error[undefined-name]: cannot find name `absent`' } })

vim.fn.setline(1, 'fn pick(items: array[=i32=]) -> i32 { return items[0]; }')
vim.cmd('XeroRun')
editor.wait_for_view('run', '[exited with status 0]')
editor.expect(editor.quickfix(), {})
