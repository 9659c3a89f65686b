-- Reports a buffer's edits when Neovim no longer does. Neovim 0.11 and 0.12 stop watching a buffer that is edited while
-- it has no server, as after a crash, and do not start again when another server attaches.

local M = {}

---@type table<integer, { has_stood_in: boolean }> by buffer, the watch that is in force
local watches = {}

--- To be called on each attachment, so that these callbacks come after Neovim's own and see what those did.
---@param buffer integer
---@param client vim.lsp.Client
function M.watch(buffer, client)
  if vim.fn.has('nvim-0.13') == 1 then
    return -- This leans on private parts of the two versions that are known to need it.
  end
  local watch = { has_stood_in = watches[buffer] ~= nil and watches[buffer].has_stood_in }
  watches[buffer] = watch

  local function detach()
    local is_attached = watches[buffer] == watch and vim.lsp.buf_is_attached(buffer, client.id)
    if is_attached then
      vim.lsp.buf_detach_client(buffer, client.id)
    end
    return is_attached
  end

  vim.api.nvim_buf_attach(buffer, false, {
    on_lines = function(_, _, tick, first, last, new_last)
      if watches[buffer] ~= watch then
        return true
      end
      if vim.lsp.util.buf_versions[buffer] ~= tick then
        watch.has_stood_in = true
        if #vim.lsp.get_clients({ bufnr = buffer }) > 0 then
          -- Neovim has no public way to report an edit. This file can go once the plugin needs Neovim 0.13, if
          -- that version watches such a buffer again.
          vim.lsp.util.buf_versions[buffer] = tick
          require('vim.lsp._changetracking').send_changes(buffer, first, last, new_last)
        end
      end
    end,
    on_reload = vim.schedule_wrap(function()
      if watch.has_stood_in and detach() then
        vim.lsp.buf_attach_client(buffer, client.id)
      end
    end),
    on_detach = function()
      detach()
    end,
  })
end

return M
