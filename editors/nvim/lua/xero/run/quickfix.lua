-- Puts a run's fault, with its calls, or its compile errors, with their notes, in the quickfix list.

local M = {}

local TITLE = 'Xero run'

--- The server counts columns in code points, and Neovim in bytes.
local function byte_column(buffer, line, column)
  local name = vim.api.nvim_buf_get_name(buffer)
  local text = vim.fn.getbufline(buffer, line)[1]
    or vim.fn.filereadable(name) == 1 and vim.fn.readfile(name, '', line)[line]
  return text and vim.str_byteindex(text, 'utf-32', column - 1, false) + 1 or column
end

local function items_of(result)
  local items = {}
  local function add(code, place, type, text)
    if place.uri then
      local buffer = vim.uri_to_bufnr(place.uri)
      local column = byte_column(buffer, place.line, place.column)
      local first_line = text:match('^[^\r\n]*')
      local item = { bufnr = buffer, lnum = place.line, col = column, text = first_line, type = type }
      item.user_data = { xero_code = code }
      table.insert(items, item)
    end
  end

  local fault = result.fault
  if fault then
    add(fault.code, fault, 'E', 'runtime error[' .. fault.code .. ']: ' .. fault.message)
    for _, call in ipairs(fault.calls) do
      add(fault.code, call, 'N', 'in `' .. call['function'] .. '`, called here')
    end
  end
  for _, found in ipairs(result.errors or {}) do
    add(found.code, found, 'E', 'error[' .. found.code .. ']: ' .. found.message)
    for _, note in ipairs(found.notes) do
      add(found.code, note, 'N', note.message)
    end
  end
  return items
end

--- A clean run empties the list of an earlier run, and leaves any other list alone.
---@param result table the result of `xero.run`
---@return boolean has_places
function M.fill(result)
  local items = items_of(result)
  local is_ours = vim.fn.getqflist({ title = 0 }).title == TITLE
  if is_ours or #items > 0 then
    vim.fn.setqflist({}, is_ours and 'r' or ' ', { title = TITLE, items = items })
  end
  return #items > 0
end

---@return string? code that of the item at the cursor, in a window that lists a run's items
function M.code_at_cursor()
  if vim.fn.win_gettype() == 'quickfix' then
    return vim.tbl_get(vim.fn.getqflist(), vim.fn.line('.'), 'user_data', 'xero_code')
  end
end

return M
