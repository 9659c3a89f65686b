local editor = require('editor')

editor.open(
  'sum.xe',
  [[
fn twice(n: i32) -> i32 { return n * 2; }
fn both(n: i32) -> i32 {
    return twice(n) + 1;
}
const seed = 617; println(both(seed));]]
)
editor.wait_for_hint(': i32')

-- The screen may be redrawn between the server's call for new hints and its answer.
vim.api.nvim_create_autocmd('LspRequest', { command = 'redraw!' })
vim.cmd('XeroRun')
editor.expect(editor.wait_for_hint('1235'), 5)

vim.cmd('XeroNotes')
local note = editor.wait_for('a note on the call', function()
  return vim.iter(vim.fn.getloclist(0)):find(function(item)
    return item.lnum == 3
  end)
end)
editor.expect_in(note.text, 'twice')
editor.expect(editor.wait_for_hint('inlined') >= 3, true)
editor.expect(vim.bo.filetype, 'xero')

-- Of two windows on the file, the current one gets the list.
vim.cmd('lclose | botright vsplit')
vim.fn.setloclist(0, {}, 'f')
vim.cmd('XeroNotes')
editor.wait_for('the notes in this window', function()
  return #vim.fn.getloclist(0) > 0
end)

editor.open('empty.xe', '# No code.')
vim.cmd('XeroNotes')
editor.wait_for_notice('the optimiser has no notes on this file')
editor.expect(vim.fn.getloclist(0), {})
