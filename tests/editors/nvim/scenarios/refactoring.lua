local editor = require('editor')

editor.write('util.xe', '# 工具\r\n\r\nfn one() -> i32 { return 1; }\r')
editor.open(
  'main.xe',
  '# 加倍 😀\r\nfn twice(n: i32) -> i32 { return n * 2; }\r\n\r\nprintln("😀", twice(util::one()));\r'
)
editor.client()

-- The offer comes without edits, and Neovim asks for those of the one that is picked.
vim.ui.select = function(offers, _, pick)
  pick(vim.iter(offers):find(function(offer)
    return offer.action.title == 'Move `twice` to `util`' and offer.action.edit == nil
  end))
end
editor.move_to(2, 'twice')
vim.lsp.buf.code_action()
editor.wait_for('the move', function()
  return vim.bo.modified
end)
vim.cmd.wall()

editor.expect(editor.text(), 'use util::twice\n\nprintln("😀", twice(util::one()));')
editor.expect(
  vim.fn.readblob('util.xe'),
  '# 工具\r\n\r\nfn one() -> i32 { return 1; }\r\n\r\n# 加倍 😀\r\nfn twice(n: i32) -> i32 { return n * 2; }\r\n'
)
