local editor = require('editor')

editor.open(
  'greet.xe',
  [[
use xero::io;
while (true) {
    print("Name? ");
    if (io::read_line() is option::some(name)) println(f"Hello, {name}!");
    else break;
}
println("Goodbye.");]]
)

vim.cmd('XeroRun')
editor.wait_for_view('run', 'Name?')
editor.type('<C-w>jiwrong<C-u><BS>é你好<BS><Left>们<CR>')
editor.wait_for_view('run', 'Name? é你们\nHello, é你们!\nName?')
editor.type('Ada<C-d><C-d>')
editor.wait_for_view('run', 'Name? AdaHello, Ada!\nName? Goodbye.\n[exited with status 0]')

vim.cmd('XeroRun')
editor.wait_for('the next prompt', function()
  return vim.trim(editor.text(editor.view('run'))) == 'Name?'
end)
editor.type('i<C-c>')
editor.wait_for_view('run', '[stopped]')

-- What the terminal answers to a query in the output is not typed input.
vim.cmd('wincmd k')
editor.open(
  'query.xe',
  [[
use xero::io;
print("\u{1b}P$qm\u{1b}\\Name? ");
if (io::read_line() is option::some(name)) println(f"Hello, {name}!");]]
)
vim.cmd('XeroRun')
editor.wait_for_view('run', 'Name?')
editor.type('<C-w>jiAda<CR>')
editor.expect_in(editor.text(editor.wait_for_view('run', '[exited')), 'Name? Ada\nHello, Ada!')
