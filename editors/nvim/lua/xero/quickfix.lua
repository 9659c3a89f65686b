-- Puts faults, with their calls, and compile errors, with their notes, in the quickfix list.

local view = require('xero.view')

local M = {}

local RUN_TITLE, TESTS_TITLE = 'Xero run', 'Xero tests'
local MOST_TEXT_LINES = 20
local LONGEST_TEXT = 500

--- The server counts columns in code points, and Neovim in bytes.
local function byte_column(buffer, line, column)
  local name = vim.api.nvim_buf_get_name(buffer)
  local text = vim.fn.getbufline(buffer, line)[1]
    or vim.fn.filereadable(name) == 1 and vim.fn.readfile(name, '', line)[line]
  return text and vim.str_byteindex(text, 'utf-32', column - 1, false) + 1 or column
end

--- Control characters are spelt out, as `^[`, since a NUL would end an item's text and a line feed would split it.
local function as_one_line(text)
  text = text:gsub('[%z\1-\8\10-\31]', function(control)
    return '^' .. string.char(control:byte() + 64)
  end)
  local start = vim.fn.strcharpart(text, 0, LONGEST_TEXT)
  return start == text and text or start .. '…'
end

local function lines_of(text)
  return vim.split(text:gsub('\r?\n$', ''), '\r?\n')
end

--- Without a place, the item is only text, which `:cnext` passes over.
local function add(items, code, place, kind, text)
  local item = { text = as_one_line(text), user_data = { xero_code = code } }
  if place then
    if type(place.uri) ~= 'string' then
      return
    end
    item.bufnr, item.lnum, item.type = vim.uri_to_bufnr(place.uri), place.line, kind
    item.col = byte_column(item.bufnr, place.line, place.column)
  end
  table.insert(items, item)
end

local function add_related(items, fault)
  if fault.borrow then
    add(items, fault.code, fault.borrow, 'N', 'the borrow began here')
  end
  for _, call in ipairs(fault.calls) do
    add(items, fault.code, call, 'N', 'in `' .. call['function'] .. '`, called here')
  end
end

--- Adds the last of `lines`, which are nearest to the failure.
local function add_text(items, code, label, lines)
  local omitted = math.max(0, #lines - MOST_TEXT_LINES)
  if omitted > 0 then
    add(items, code, nil, nil, ('%s(%d earlier lines)'):format(label, omitted))
  end
  for index = omitted + 1, #lines do
    add(items, code, nil, nil, label .. lines[index])
  end
end

--- With no items, this empties an earlier list of that title, and leaves any other list alone.
---@return boolean is_replaced
local function replace(title, items)
  local is_ours = vim.fn.getqflist({ title = 0 }).title == title
  if is_ours or #items > 0 then
    vim.fn.setqflist({}, is_ours and 'r' or ' ', { title = title, items = items })
  end
  return is_ours or #items > 0
end

---@param result table the result of `xero.run`
---@return boolean has_places
function M.fill(result)
  local items = {}
  local fault = result.fault
  if fault then
    add(items, fault.code, fault, 'E', 'runtime error[' .. fault.code .. ']: ' .. lines_of(fault.message)[1])
    add_related(items, fault)
  end
  for _, found in ipairs(result.errors or {}) do
    add(items, found.code, found, 'E', 'error[' .. found.code .. ']: ' .. lines_of(found.message)[1])
    for _, note in ipairs(found.notes) do
      add(items, found.code, note, 'N', lines_of(note.message)[1])
    end
  end
  replace(RUN_TITLE, items)
  return #items > 0
end

--- The values stand at the end of a failure's line, so lines wrap and the window has room for that.
local function open_window()
  vim.api.nvim_win_call(0, function()
    vim.cmd('botright copen | setlocal wrap')
    vim.api.nvim_win_set_height(0, math.min(vim.api.nvim_win_text_height(0, {}).all, view.pane_height()))
  end)
end

local function close_window()
  -- It may be the last window.
  vim.cmd('silent! cclose')
end

--- Opens the list's window if a test has failed, and else closes it. The cursor stays where it is.
---@param failed table[] records of `xero.test`
function M.show_failed_tests(failed)
  local items = {}
  for _, record in ipairs(failed) do
    local fault = record.fault
    local lines = lines_of(fault.message)
    add(items, fault.code, fault, 'E', ('test "%s": %s'):format(record.name, table.remove(lines, 1)))
    add_text(items, fault.code, '', lines)
    add_related(items, fault)
    add_text(items, fault.code, 'output: ', record.output == '' and {} or lines_of(record.output))
  end
  if replace(TESTS_TITLE, items) then
    view.outside_command_window(#items > 0 and open_window or close_window)
  end
end

---@return string? code that of the item at the cursor, in a window that lists these items
function M.code_at_cursor()
  if vim.fn.win_gettype() == 'quickfix' then
    return vim.tbl_get(vim.fn.getqflist(), vim.fn.line('.'), 'user_data', 'xero_code')
  end
end

return M
