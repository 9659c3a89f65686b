-- A failing test, its fix, and coverage.

local editor = require('editor')

local function is_quickfix_open()
  return vim.fn.getqflist({ winid = 0 }).winid ~= 0
end

local source = editor.open(
  'signs.xe',
  [[
fn sign(x: i32) -> i32 {
    if (x < 0) {
        return -1;
    }
    return 2;
}

test "正数" {
    println("trying 5");
    assert(sign(5) == 1);
}

test "is not negative" { assert(sign(5) >= 0); }
]]
)
editor.type_until(':XeroTest cursor<CR>', 'there is no test at the cursor')
editor.type_until(':XeroTest last<CR>', 'there are no tests to run again')
editor.type_until(':XeroTest all<CR>', 'expected one of cursor, file, project, last, clear, found `all`')
editor.expect(vim.fn.getcompletion('XeroTest c', 'cmdline'), { 'cursor', 'clear' })

editor.type_until(':XeroTest<CR>', '1 passed, 1 failed')
editor.expect({ editor.signs(), is_quickfix_open(), vim.fn.bufnr() }, { '8✗ 13✓', true, source })
local items = editor.quickfix()
editor.expect(vim.list_slice(items[1], 1, 3), { 'signs.xe', 10, 5 })
editor.expect_in(items[1][4], 'test "正数": ')
editor.expect(items[#items], { '', 0, 0, 'output: trying 5' })
editor.expect_in(items[1][4], '(left: 2, right: 1)')
-- The failure's line takes two rows, and the output one.
editor.expect(vim.fn.winheight(vim.fn.getqflist({ winid = 0 }).winid), 3)
editor.wait_for_diagnostics({ 'assertion-failed' })

editor.type('<C-w>j:XeroExplain<CR>')
editor.wait_for_view('explanation', '# assertion-failed')
editor.type('q:cc<CR>')
editor.expect(vim.fn.line('.'), 10)
editor.type_until(':XeroTest<CR>', '0 passed, 1 failed')

-- The first try at a fix does not compile. Nothing is saved.
editor.type_until('5G$hsone<Esc>:XeroTest last<CR>', 'the tests did not run')
editor.wait_for_view('test-errors', 'cannot find name `one`')
editor.expect(editor.signs(), '13✓')
editor.type_until('ciw1<Esc>:copen<CR>:XeroTest last<CR>', '1 passed, 0 failed')
editor.expect({ editor.signs(), editor.quickfix(), #vim.fn.tabpagebuflist() }, { '8✓ 13✓', {}, 1 })
editor.wait_for_diagnostics({})

editor.type_until(':XeroCoverage file<CR>', '2 passed, 0 failed; 2 of 3 lines ran')
editor.expect(editor.signs(), '2│ 3! 5│ 8✓ 13✓')
editor.expect(editor.wait_for_hint('never'), 3)

-- An edit ends the coverage, and moves the signs of the tests.
editor.type('Gotest "negative" { assert(sign(-5) == -1); }<Esc>ggO<Esc>')
editor.expect(editor.signs(), '9✓ 14✓')
editor.wait_for_lens_on(15)
editor.type_until('G:lua vim.lsp.codelens.run()<CR>', '1 passed, 0 failed')
editor.expect(editor.signs(), '9✓ 14✓ 15✓')

-- A renamed test loses its result.
editor.type_until(':9s/正数/positive/<CR>G:XeroCoverage<CR>', '1 passed, 0 failed; 2 of 3 lines ran')
editor.expect(editor.signs(), '3│ 4│ 6! 14✓ 15✓')
editor.type(':XeroTest clear<CR>')
editor.expect(editor.signs(), '')
