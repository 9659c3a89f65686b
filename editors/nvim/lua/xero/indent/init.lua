-- The 'indentexpr'.

local contexts = require('xero.indent.context')

local M = {}

local KEEP = -1

local function one_deeper_than(line)
  return vim.fn.indent(line) + vim.fn.shiftwidth()
end

---@param line integer
---@return integer
function M.of_line(line)
  local context = contexts.at(line)
  local text = vim.trim(vim.fn.getline(line))
  local first_word = text:match('^[%w_]+')
  local unfinished = context.item or context.header

  if context.in_comment then
    return KEEP
  elseif context.anchor and (text:find('^[%]})]') or text:find('^=%]')) then
    return vim.fn.indent(context.anchor)
  elseif context.is_choosing then
    return one_deeper_than(context.item)
  elseif context.ifs and (first_word == 'else' or first_word == 'elif') then
    return vim.fn.indent(context.ifs.line)
  elseif unfinished and text:find('^{') then
    return vim.fn.indent(unfinished)
  elseif unfinished then
    return one_deeper_than(unfinished)
  end
  return context.anchor and one_deeper_than(context.anchor) or 0
end

return M
