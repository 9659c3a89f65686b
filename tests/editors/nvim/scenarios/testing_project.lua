-- The tests of files that are not open, with names and output that must stay text.

local editor = require('editor')

local NAME = [[%{execute('let g:was_run = 1')} | <Cmd> \u{1B}[2J\0\n尾]]
editor.write('app/xero.project.toml', '')
editor.write(
  'app/lists.xe',
  ([[
fn third(items: array[=i32=]) -> i32 {
    return items[2];
}
test "%s" {
    for (i in 0..1000) xero::io::write_bytes(f"{i} \0\n".to_bytes());
    println(third([1]));
}
]]):format(NAME)
)
editor.write('app/other.xe', 'test "passes" {}')
editor.open('app/main.xe', 'fn main() {\n    for (i in 0..7)\n        print(i);\n}')

editor.type_until(':XeroTest<CR>', 'no test was found')
editor.type_until(':XeroCoverage project<CR>', '1 passed, 1 failed; 1 of 3 lines ran')
editor.expect(editor.signs(), '2! 3!')
local items = editor.quickfix()
local shown_name = [[%{execute('let g:was_run = 1')} | <Cmd> ^[[2J^@^J尾]]
editor.expect(vim.list_slice(items, 1, 3), {
  { 'lists.xe', 2, 12, ('test "%s": index 2 is out of range for length 1'):format(shown_name) },
  { 'lists.xe', 6, 13, 'in `third`, called here' },
  { '', 0, 0, 'output: (980 earlier lines)' },
})
editor.expect({ #items, items[#items][4] }, { 23, 'output: 999 ^@' })

editor.type(':cc<CR>')
editor.expect({ vim.fn.expand('%:t'), editor.signs() }, { 'lists.xe', '2│ 4✗' })
editor.type_until(':cnext<CR>:XeroTest cursor<CR>', '0 passed, 1 failed')
editor.expect({ editor.signs(), vim.g.was_run }, { '4✗' })

editor.type(':edit<CR>')
editor.expect(editor.signs(), '')

-- A file that has changed on disk since its tests ran gets no signs.
editor.write('app/other.xe', '\ntest "passes" {}')
editor.type(':edit app/other.xe<CR>')
editor.expect(editor.signs(), '')

editor.type(':cclose | edit app/main.xe<CR>:XeroLineCounts<CR>')
editor.wait_for_view('run', '0123456\n[exited with status 0]')
editor.expect(editor.wait_for_hint('7'), 3)
