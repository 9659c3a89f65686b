local editor = require('editor')

local function marked_text(buffer)
  local marks = vim.api.nvim_buf_get_extmarks(buffer, vim.api.nvim_create_namespace('xero.link'), 0, -1, {})
  return vim
    .iter(marks)
    :map(function(mark)
      return vim.fn.getbufoneline(buffer, mark[2] + 1)
    end)
    :join('\n')
end

local function wait_for_mark(buffer, part)
  editor.wait_for('a mark on ' .. part, function()
    return editor.has(marked_text(buffer), part)
  end)
end

local source = editor.open(
  'sums.xe',
  [[
# A comment gives no code.
fn scaled(n: i32) -> i32 {
    product: i32 = n * 1234;
    return product + 5678;
}
fn six() -> i32 { x: i32 = 2; return x * 3003; }]]
)
vim.cmd('XeroIR')
local listing = editor.wait_for_view('listing', '1234')
local window = vim.fn.bufwinid(listing)
editor.expect({ vim.api.nvim_get_current_buf(), vim.bo[listing].modifiable }, { source, false })
assert(vim.fn.getbufoneline(listing, vim.fn.line('w0', window)):find('^define .*scaled'))

editor.type('3G')
wait_for_mark(listing, '1234')
assert(not editor.has(marked_text(listing), '5678'))

editor.type('<C-w>l/5678<CR>')
wait_for_mark(source, 'return product + 5678;')
editor.expect(vim.fn.line('.', vim.fn.bufwinid(source)), 4)

editor.type('<C-w>hggO# Moves every line down.<Esc>:%s/1234/4321/<CR>')
editor.wait_for_view('listing', '4321')
wait_for_mark(listing, '4321')

editor.type('A?<Esc>')
editor.wait_for('the listing to be out of date', function()
  return editor.has(vim.b[listing].xero_title, 'out of date')
end)
editor.expect_in(editor.text(listing), '4321')
editor.expect(marked_text(listing), '')
editor.type('x')
wait_for_mark(listing, '4321')

vim.cmd('XeroIR!')
editor.wait_for_view('listing', 'ret i32 6006')
editor.type('<C-w>l:XeroAsm<CR>')
editor.expect(vim.bo[editor.wait_for_view('listing', '3003')].filetype, 'xeroasm')
vim.cmd('XeroAsm!')
editor.wait_for_view('listing', '6006')
editor.expect(vim.api.nvim_list_wins(), { vim.fn.bufwinid(source), window })

editor.type('q')
editor.expect(marked_text(source), '')

vim.fn.setline(1, 'absent();')
vim.cmd('XeroIR')
editor.wait_for_view('listing', 'error[undefined-name]')
vim.cmd('enew | bwipeout! ' .. source)
editor.wait_for('the listing to close', function()
  return editor.view('listing') == nil
end)

local floating = editor.open('floating.xe', 'println(2468);')
vim.cmd.enew()
vim.api.nvim_open_win(floating, true, { relative = 'editor', row = 1, col = 1, width = 30, height = 5 })
vim.cmd('XeroIR')
editor.wait_for_view('listing', '2468')
