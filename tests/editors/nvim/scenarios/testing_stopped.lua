-- Tests that do not end: cancelled, timed out, edited meanwhile, and left by the server.

local editor = require('editor')

editor.open('main.xe', 'test "quick" {}\ntest "endless" { loop {} }')
editor.type(':XeroTest file<CR>')
editor.wait_for_signs('1✓ 2…')
editor.type_until(':XeroStop<CR>', 'the tests were stopped')
editor.expect(editor.signs(), '1✓')
editor.wait_for('the server to give up the tests', function()
  return next(editor.client().requests) == nil
end)

vim.g.xero_test_timeout = 1
editor.type('G:XeroTest<CR>')
editor.wait_for_signs('1✓ 2…')
editor.type_until('ggO<Esc>', '0 passed, 1 failed')
editor.expect(editor.signs(), '2✓ 3✗')
vim.g.xero_test_timeout = nil

-- The code action stops them too.
vim.ui.select = function(actions, _, choose)
  choose(vim.iter(actions):find(function(offer)
    return offer.action.title == 'Stop tests'
  end))
end
editor.type('G:XeroTest<CR>')
editor.wait_for_signs('2✓ 3…')
editor.type_until('gra', 'the tests were stopped')
editor.expect(editor.signs(), '2✓')

-- A new run takes the place of the last.
editor.type('G:XeroTest<CR>')
editor.wait_for_signs('2✓ 3…')
editor.type_until('k:XeroTest<CR>', '1 passed, 0 failed')
editor.expect(editor.signs(), '2✓')

editor.type('G:XeroTest<CR>')
editor.wait_for_signs('2✓ 3…')
editor.stop_server()
editor.wait_for_signs('2✓')
