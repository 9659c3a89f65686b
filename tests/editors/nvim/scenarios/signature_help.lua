local editor = require('editor')

editor.open('main.xe', 'fn one(a: i32) {}\none(1, 2);')

--- The text that Neovim marks in the signature, with the cursor on `argument`.
local function marked(argument)
  editor.move_to(2, argument)
  local client = editor.client()
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local help = client:request_sync('textDocument/signatureHelp', params, 60000).result
  local lines, range = vim.lsp.util.convert_signature_help_to_markdown_lines(help, 'xero')
  editor.expect(lines[2], 'fn one(a: i32)')
  return range and lines[2]:sub(range[2] + 1, range[4])
end

editor.expect(marked('1'), 'a: i32')
editor.expect(marked('2'), nil)
