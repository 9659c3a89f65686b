-- The cursor in the source or in its listing marks the matching lines of both, and brings the other window to them.

local namespace = vim.api.nvim_create_namespace('xero.link')

vim.api.nvim_set_hl(0, 'XeroLinked', { link = 'CursorLine', default = true })

--- Lines count from 1.
---@class xero.Link
---@field private source integer
---@field private listing integer
---@field private source_line_of table<integer, integer>
---@field private listing_lines_of table<integer, integer[]>
local Link = {}
Link.__index = Link

local function mark(buffer, lines)
  for _, line in ipairs(lines) do
    -- An edit may have shortened the source since the listing was made.
    if line <= vim.api.nvim_buf_line_count(buffer) then
      vim.api.nvim_buf_set_extmark(buffer, namespace, line - 1, 0, { line_hl_group = 'XeroLinked' })
    end
  end
end

local function reveal(buffer, lines)
  local window = vim.fn.bufwinid(buffer)
  if window == -1 or vim.list_contains(lines, vim.fn.line('.', window)) then
    return
  end
  local top, bottom = vim.fn.line('w0', window), vim.fn.line('w$', window)
  vim.api.nvim_win_call(window, function()
    vim.fn.cursor(lines[1], 1)
    if lines[1] < top or math.min(lines[#lines], lines[1] + (bottom - top) / 2) > bottom then
      vim.cmd('normal! zz')
    end
  end)
end

---@param source integer
---@param listing integer
---@param group integer the autocommand group that ends with the listing
---@return xero.Link
function Link.new(source, listing, group)
  local self = setmetatable({ source = source, listing = listing, source_line_of = {}, listing_lines_of = {} }, Link)
  for _, buffer in ipairs({ source, listing }) do
    vim.api.nvim_create_autocmd({ 'CursorMoved', 'CursorMovedI' }, {
      group = group,
      buffer = buffer,
      callback = function()
        self:update()
      end,
    })
  end
  return self
end

---@param lines (integer|vim.NIL)[] as the server gives them: the source line, from 0, of each line of the listing
function Link:set_lines(lines)
  self:clear()
  self.source_line_of, self.listing_lines_of = {}, {}
  for listing_line, line in ipairs(lines) do
    if line ~= vim.NIL then
      self.source_line_of[listing_line] = line + 1
      self.listing_lines_of[line + 1] = self.listing_lines_of[line + 1] or {}
      table.insert(self.listing_lines_of[line + 1], listing_line)
    end
  end
end

---@return integer?
function Link:first_linked_line()
  return next(self.source_line_of) and vim.fn.min(vim.tbl_keys(self.source_line_of))
end

function Link:update()
  local current = vim.api.nvim_get_current_buf()
  local is_in_listing = current == self.listing
  if not is_in_listing and current ~= self.source then
    return
  end
  self:clear()
  local source_line = vim.fn.line('.')
  if is_in_listing then
    source_line = self.source_line_of[source_line]
  end
  local listing_lines = self.listing_lines_of[source_line]
  if not listing_lines then
    return
  end
  mark(self.source, { source_line })
  mark(self.listing, listing_lines)
  if is_in_listing then
    reveal(self.source, { source_line })
  else
    reveal(self.listing, listing_lines)
  end
end

function Link:clear()
  for _, buffer in ipairs({ self.source, self.listing }) do
    if vim.api.nvim_buf_is_valid(buffer) then
      vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    end
  end
end

return Link
