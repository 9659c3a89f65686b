-- The terminal window of one run.

local line_editor = require('xero.run.line_editor')
local view = require('xero.view')

local RED, BOLD, PLAIN = '\27[31m', '\27[1m', '\27[0m'

---@class xero.Program
---@field send fun(text: string, is_end: boolean)
---@field stop fun()

---@class xero.Pane
---@field private buffer integer
---@field private channel integer
---@field private name string
---@field private is_running boolean
---@field private is_at_line_start boolean
local Pane = {}
Pane.__index = Pane

---@param source integer
---@param program xero.Program
---@return xero.Pane
function Pane.open(source, program)
  local buffer, window = view.open('run', source, { split = 'below', win = -1, height = view.pane_height() })
  vim.wo[window][0].winfixheight = true
  local self =
    setmetatable({ buffer = buffer, name = view.name_of(source), is_running = true, is_at_line_start = true }, Pane)

  local function stop()
    if self.is_running then
      program.stop()
    end
  end
  local type_keys = line_editor.new({
    send = program.send,
    interrupt = stop,
    echo = function(text)
      self:show(text)
    end,
  })
  -- A terminal takes its size from the current window.
  self.channel = vim.api.nvim_win_call(window, function()
    return vim.api.nvim_open_term(buffer, {
      on_input = vim.schedule_wrap(function(_, _, _, keys)
        if self.is_running then
          type_keys(keys)
        end
      end),
    })
  end)
  -- A terminal window follows its output only while the cursor is on the last line.
  vim.api.nvim_win_set_cursor(window, { vim.api.nvim_buf_line_count(buffer), 0 })
  vim.keymap.set('n', '<C-c>', stop, { buffer = buffer, desc = 'Stop the program' })
  vim.api.nvim_create_autocmd('BufWipeout', { buffer = buffer, callback = stop })
  view.set_title(buffer, self.name .. ': running (in this window, i types input and CTRL-C stops)')
  return self
end

---@param stream 'stdout'|'stderr'
---@param text string
function Pane:write(stream, text)
  self:show(text, stream == 'stderr' and RED or nil)
end

---@param ending string
---@param codes string[]? those of its fault or compile errors, for :XeroExplain
function Pane:finish(ending, codes)
  self.is_running = false
  if not vim.api.nvim_buf_is_valid(self.buffer) then
    return
  end
  vim.b[self.buffer].xero_codes = codes
  self:show(('%s[%s]'):format(self.is_at_line_start and '' or '\n', ending), BOLD)
  view.set_title(self.buffer, ('%s: %s'):format(self.name, ending))
  if vim.api.nvim_get_current_buf() == self.buffer then
    vim.cmd.stopinsert()
  end
end

---@private
function Pane:show(text, style)
  if text ~= '' and vim.api.nvim_buf_is_valid(self.buffer) then
    self.is_at_line_start = vim.endswith(text, '\n')
    vim.api.nvim_chan_send(self.channel, style and style .. text .. PLAIN or text)
  end
end

return Pane
