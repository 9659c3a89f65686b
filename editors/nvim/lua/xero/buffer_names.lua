-- The server knows a buffer by its name. This gives one to a buffer that has none, and reports a change of name.

local message = require('xero.message')

local M = {}

local group = vim.api.nvim_create_augroup('xero.buffer_names', {})

-- The process id keeps the swap files of two editors apart.
local UNTITLED = ('untitled://%d/'):format(vim.fn.getpid())

--- Renaming a buffer leaves an empty one under the old name.
local function wipe_leftover(name)
  if vim.fn.bufexists(name) == 1 and vim.fn.bufloaded(name) == 0 then
    vim.api.nvim_buf_delete(vim.fn.bufadd(name), {})
  end
end

--- An untitled buffer still behaves as an unnamed one: `:write` wants a name, and `:write NAME` gives it that name.
---@param buffer integer
function M.ensure(buffer)
  if vim.api.nvim_buf_get_name(buffer) ~= '' then
    return
  end
  local name = UNTITLED .. buffer
  vim.api.nvim_buf_set_name(buffer, name)
  local on_write = vim.api.nvim_create_autocmd('BufWriteCmd', {
    buffer = buffer,
    nested = true,
    callback = function(event)
      if event.match == name then
        return message.warn('this buffer has no file name; use :write NAME')
      end
      -- Neovim has already refused an existing file, unless the user insisted.
      vim.cmd(('keepalt saveas! %s %s'):format(vim.v.cmdarg, vim.fn.fnameescape(event.match)))
    end,
  })
  vim.api.nvim_create_autocmd('BufFilePre', {
    buffer = buffer,
    once = true,
    callback = function()
      vim.api.nvim_del_autocmd(on_write)
      vim.schedule(function()
        wipe_leftover(name)
      end)
    end,
  })
end

--- Closes the document under its old name and opens it under the new, which Neovim does only on writing.
---@param buffer integer
---@param client vim.lsp.Client
function M.follow(buffer, client)
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  local function on(event, callback)
    vim.api.nvim_create_autocmd(event, { group = group, buffer = buffer, callback = callback })
  end
  local was_attached = false
  on('BufFilePre', function()
    -- A change of filetype, for one, detaches it.
    was_attached = not client:is_stopped() and vim.lsp.buf_is_attached(buffer, client.id)
    if was_attached then
      vim.lsp.buf_detach_client(buffer, client.id)
    end
  end)
  on('BufFilePost', function()
    if was_attached then
      vim.lsp.buf_attach_client(buffer, client.id)
    end
  end)
end

return M
