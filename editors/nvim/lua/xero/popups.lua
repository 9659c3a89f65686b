-- Colours the Xero code in hovers and other Markdown pop-ups, which Neovim itself does only with a Tree-sitter parser.

local M = {}

local namespace = vim.api.nvim_create_namespace('xero.popups')
local PRIORITY = vim.hl.priorities.treesitter + 1

--- Marks the pop-up with the groups that the current buffer's syntax gives to a copy of its code.
local function copy_colours(popup, first_row, lines)
  for number, line in ipairs(lines) do
    local start, group = 0, nil
    for column = 1, #line + 1 do
      local id = vim.fn.synID(number, column, true)
      local next_group = id ~= 0 and vim.fn.synIDtrans(id) or nil
      if column > #line or next_group ~= group then
        -- Without a colour of its own, a name would keep the one that Markdown gives to all code.
        local has_colour = group and next(vim.api.nvim_get_hl(0, { id = group })) ~= nil
        local mark = { end_col = column - 1, hl_group = has_colour and group or '@variable', priority = PRIORITY }
        vim.api.nvim_buf_set_extmark(popup, namespace, first_row + number - 1, start, mark)
        start, group = column - 1, next_group
      end
    end
  end
end

local function colour_block(popup, first_row, lines)
  local scratch = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(scratch, 0, -1, false, lines)
  vim.api.nvim_buf_call(scratch, function()
    vim.bo.syntax = 'xero'
    copy_colours(popup, first_row, lines)
  end)
  vim.api.nvim_buf_delete(scratch, {})
end

---@param popup integer a Markdown buffer
function M.colour(popup)
  local lines, fence = vim.api.nvim_buf_get_lines(popup, 0, -1, false), nil
  for number, line in ipairs(lines) do
    if fence and line == fence.mark then
      colour_block(popup, fence.line, vim.list_slice(lines, fence.line + 1, number - 1))
      fence = nil
    elseif not fence and line:find('^```+xero$') then
      fence = { line = number, mark = line:match('^`+') }
    end
  end
end

return M
