-- The plugin's own windows. Each kind has one, whose buffer lasts until the window closes or shows the next.

local M = {}

local PANE_HEIGHT = 12
local WINDOW_OPTIONS = {
  winbar = ' %<%{get(b:, "xero_title", "")}',
  number = false,
  relativenumber = false,
  signcolumn = 'no',
  foldenable = false,
  colorcolumn = '',
  list = false,
  spell = false,
  wrap = false,
}

local function window_of_kind(kind)
  return vim.iter(vim.api.nvim_tabpage_list_wins(0)):find(function(window)
    return vim.b[vim.api.nvim_win_get_buf(window)].xero_view == kind
  end)
end

--- Shows a new, empty buffer, leaving the cursor where it is.
---@param kind string
---@param source integer? the buffer that commands given in the view are about
---@param placement vim.api.keyset.win_config where a new window goes
---@return integer buffer
---@return integer window
function M.open(kind, source, placement)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].undolevels = -1
  vim.bo[buffer].modeline = false
  vim.api.nvim_buf_set_name(buffer, ('xero://%d/%s'):format(buffer, kind))
  vim.keymap.set('n', 'q', '<Cmd>quit<CR>', { buffer = buffer, nowait = true, desc = 'Close this window' })

  local window = window_of_kind(kind) or vim.api.nvim_open_win(buffer, false, placement)
  vim.api.nvim_win_set_buf(window, buffer)
  vim.b[buffer].xero_view = kind
  vim.b[buffer].xero_source = source
  for name, value in pairs(WINDOW_OPTIONS) do
    vim.wo[window][0][name] = value
  end
  return buffer, window
end

--- The height of a window below the source.
---@return integer
function M.pane_height()
  return math.max(2, math.min(PANE_HEIGHT, math.floor(vim.o.lines / 3)))
end

---@param kind string
function M.close(kind)
  M.outside_command_window(function()
    local window = window_of_kind(kind)
    if window then
      vim.api.nvim_buf_delete(vim.api.nvim_win_get_buf(window), {})
    end
  end)
end

---@return integer buffer the current one or, in a view, the one that it was made from
function M.source()
  return vim.b.xero_source or vim.api.nvim_get_current_buf()
end

---@param source integer
---@return integer? window one of this tab page that shows it, the current one if that does
function M.window_of(source)
  local window = vim.api.nvim_get_current_buf() == source and vim.api.nvim_get_current_win() or vim.fn.bufwinid(source)
  return window ~= -1 and window or nil
end

---@param source integer
---@return integer line zero if no window shows it
function M.cursor_line(source)
  local window = M.window_of(source)
  return window and vim.api.nvim_win_get_cursor(window)[1] or 0
end

--- No other window can be entered while the command-line window is open, so an answer that comes then has to wait.
---@param action fun()
function M.outside_command_window(action)
  if vim.fn.getcmdwintype() == '' then
    return action()
  end
  vim.api.nvim_create_autocmd('CmdwinLeave', {
    once = true,
    callback = vim.schedule_wrap(function()
      M.outside_command_window(action)
    end),
  })
end

---@param source integer
---@return string
function M.name_of(source)
  local name = vim.api.nvim_buf_get_name(source)
  return vim.startswith(name, 'untitled:') and 'untitled' or vim.fs.basename(name)
end

---@param buffer integer
---@param title string
function M.set_title(buffer, title)
  vim.b[buffer].xero_title = title
  vim.cmd.redrawstatus({ bang = true })
end

---@param buffer integer
---@param text string
function M.set_text(buffer, text)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(text:gsub('\n$', ''), '\n', { plain = true }))
  vim.bo[buffer].modifiable = false
end

return M
