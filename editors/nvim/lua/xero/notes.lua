-- The optimiser's notes, in the location list. The server also shows them as inlay hints until the next edit.

local message = require('xero.message')
local server = require('xero.server')
local view = require('xero.view')

local M = {}

local MOST_ROWS = 10

local function list_notes(source, notes)
  local window = view.window_of(source)
  if not window then
    return
  end
  local items = vim.tbl_map(function(note)
    return { bufnr = source, lnum = note.line + 1, text = note.message }
  end, notes)
  vim.fn.setloclist(window, {}, ' ', { title = 'Xero optimiser notes', items = items })
  vim.api.nvim_win_call(window, function()
    vim.cmd('lwindow ' .. math.max(1, math.min(#items, MOST_ROWS)))
  end)
end

---@param source integer
function M.show(source)
  local client = server.connect_buffer(source)
  if not client then
    return
  end
  local tick = vim.b[source].changedtick
  server.execute(client, 'xero.optimizerNotes', { uri = vim.uri_from_bufnr(source) }, function(failure, notes)
    if failure then
      return message.warn(failure.message)
    end
    view.outside_command_window(function()
      if not vim.api.nvim_buf_is_loaded(source) or vim.b[source].changedtick ~= tick then
        return message.info("the file changed before the optimiser's notes were ready")
      end
      list_notes(source, notes)
      if #notes == 0 then
        message.info('the optimiser has no notes on this file')
      end
    end)
  end)
end

return M
