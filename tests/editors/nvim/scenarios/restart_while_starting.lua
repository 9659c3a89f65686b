local editor = require('editor')

local function servers()
  return vim.lsp.get_clients({ name = 'xero', _uninitialized = true })
end

local function starting_server()
  return editor.wait_for('a server that is starting', function()
    return vim.iter(servers()):find(function(client)
      return not client.initialized and not client:is_stopped()
    end)
  end)
end

local function expect_one_quiet_server()
  editor.wait_for('one server, and no other', function()
    return #servers() == 1 and servers()[1].initialized and vim.lsp.buf_is_attached(0, servers()[1].id)
  end)
  editor.expect_in(editor.hover(), 'fn main()')
  editor.expect(#servers(), 1)
  editor.expect(editor.notices, {})
end

local function open_project(name)
  editor.write(name .. '/xero.project.toml', '')
  local buffer = editor.open(name .. '/main.xe', 'fn main() {}')
  editor.move_to(1, 'main')
  return buffer
end

-- It is stopped before it has answered, and the file is read again.
local first = open_project('first')
starting_server():stop()
vim.cmd.edit()
starting_server()
vim.lsp.enable('xero', false)
vim.lsp.enable('xero')
expect_one_quiet_server()

-- Another project's file starts a server while Neovim is about to start one too.
if vim.fn.exists(':lsp') == 2 then
  local old = editor.client()
  vim.cmd('lsp restart xero')
  open_project('second')
  editor.wait_for('the old server to exit', function()
    return vim.lsp.get_client_by_id(old.id) == nil
  end)
  expect_one_quiet_server()
  vim.cmd.buffer(first)
  editor.move_to(1, 'main')
  expect_one_quiet_server()
end
