-- Plays a scenario as a coroutine inside Neovim's main loop, so that typed keys and autocommands work as for a user.

package.path = vim.fs.dirname(vim.env.XERO_DRIVER) .. '/?.lua;' .. package.path
local editor = require('editor')

local function play()
  -- Not `dofile`, across which a coroutine cannot yield.
  assert(loadfile(vim.env.XERO_SCENARIO))()
  editor.expect(vim.v.errmsg, '')
end

local function what_is_showing()
  local windows = vim.tbl_map(function(buffer)
    return editor.text(buffer):sub(-500)
  end, vim.fn.tabpagebuflist())
  return vim.inspect({ notices = editor.notices, windows = windows })
end

vim.schedule(coroutine.wrap(function()
  local has_passed, failure = xpcall(play, debug.traceback)
  io.stdout:write(has_passed and 'passed' or failure .. '\n' .. what_is_showing())
  vim.cmd(has_passed and 'qall!' or 'cquit')
end))
