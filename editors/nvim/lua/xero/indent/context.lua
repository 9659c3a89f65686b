-- What is open at the start of a line: brackets, a statement, a comment. Each line's context comes from the one before.

local M = {}

--- Fields hold line numbers.
---@class xero.Context
---@field bracket string? the innermost that is open
---@field anchor integer? the line from which that bracket's contents are indented
---@field outer xero.Context? what is in force again after it
---@field item integer? where the unfinished statement or list element began
---@field continued integer? the last that went on with that item, and began with an operator
---@field keyword integer? of an `if`, `elif`, `while` or `for` whose condition has not ended
---@field header integer? of one of those, or an `else`, whose body has not begun
---@field ifs { line: integer, outer: table? }? those that an `else` may belong to, innermost first
---@field is_choosing boolean? whether the item has an `if` expression, whose branches are not statements
---@field has_ended boolean? whether the last token ended a statement
---@field in_comment boolean?

local OPENER_OF = { [')'] = '(', [']'] = '[', ['}'] = '{' }
local HAS_CONDITION = { ['if'] = true, elif = true, ['while'] = true, ['for'] = true }

local function copy(context)
  return vim.tbl_extend('force', {}, context)
end

local function end_of_literal(text, start)
  local quote, position = text:sub(start, start), start + 1
  while position <= #text and text:sub(position, position) ~= quote do
    position = position + (text:sub(position, position) == '\\' and 2 or 1)
  end
  return position
end

--- A character in a hole may be a quote or a brace.
local function end_of_format_string(text, start)
  local position, in_hole = start + 1, false
  while position <= #text and text:sub(position, position) ~= '"' do
    local mark = text:sub(position, position)
    if in_hole then
      position, in_hole = mark == "'" and end_of_literal(text, position) or position, mark ~= '}'
    elseif mark == '\\' or text:find('^{{', position) then
      position = position + 1
    else
      in_hole = mark == '{'
    end
    position = position + 1
  end
  return position
end

---@return string[] tokens words and single marks; a literal is its opening quote
---@return boolean in_comment whether the line ends inside a block comment
local function tokens_of(text, in_comment)
  local tokens, position = {}, 1
  while true do
    local start = text:find(in_comment and '##' or '%S', position)
    if not start then
      return tokens, in_comment
    end
    local token = text:match('^##?', start) or text:match('^=>', start) or text:match('^[%w_@\128-\255]+', start)
    token = token or text:sub(start, start)
    position = start + #token
    if token == '#' then
      return tokens, false
    elseif token == '##' then
      in_comment = not in_comment
    elseif token == 'f' and text:sub(position, position) == '"' then
      table.insert(tokens, '"')
      position = end_of_format_string(text, position) + 1
    else
      table.insert(tokens, token)
      position = (token == '"' or token == "'") and end_of_literal(text, start) + 1 or position
    end
  end
end

--- Brackets that were left open end with their statement or block.
local function enclosing_block(context)
  while context.outer and context.bracket ~= '{' do
    context = context.outer
  end
  return context
end

local function after_closer(context, token)
  local closed = token == '}' and enclosing_block(context) or context
  if closed.bracket ~= OPENER_OF[token] then
    return context
  end
  context = copy(closed.outer)
  if token == ')' and context.keyword then
    context.header, context.keyword, context.item = context.keyword, nil, nil
  elseif token == '}' and not context.is_choosing then
    context.item, context.has_ended = nil, true
  end
  return context
end

local function note_keyword(context, token, line)
  if token == 'if' then
    context.ifs = { line = line, outer = context.ifs }
  end
  if token == 'else' then
    context.header, context.item, context.ifs = line, nil, context.ifs and context.ifs.outer
  elseif HAS_CONDITION[token] then
    context.keyword = line
  end
end

--- May change `context`, but not those outside it, which earlier lines share.
local function after_token(context, token, line)
  if OPENER_OF[token] then
    return after_closer(context, token)
  elseif token == ';' or token == ',' then
    context = token == ';' and copy(enclosing_block(context)) or context
    context.item, context.keyword, context.header, context.has_ended = nil, nil, nil, true
    context.is_choosing = false
    return context
  end

  local statement = context.item or context.header or line
  -- An arm's body follows its pattern and guard as a loop's body follows its header.
  if token == '=>' and context.bracket == '{' then
    context.header, context.item, context.is_choosing = statement, nil, false
    return context
  end
  if context.has_ended and token ~= 'else' and token ~= 'elif' then
    context.ifs = nil
  end
  if token == 'if' and (context.item or context.bracket == '(' or context.bracket == '[') then
    context.is_choosing = true
  end
  local brace_anchor = context.item and context.continued == line and line or statement
  context.item, context.header, context.has_ended = context.item or line, nil, false
  if token == '{' or token == '(' or token == '[' then
    return { bracket = token, anchor = token == '{' and brace_anchor or line, outer = context }
  end
  if not context.is_choosing then
    note_keyword(context, token, line)
  end
  return context
end

local function after_line(context, text, line)
  local tokens, in_comment = tokens_of(text, context.in_comment or false)
  context = copy(context)
  if context.item and text:find('^%s*[-+*/%%=!<>&|^.]') and not text:find('^%s*%->') then
    context.continued = line
  end
  for _, token in ipairs(tokens) do
    context = after_token(context, token, line)
  end
  context.in_comment = in_comment
  -- It needs no semicolon.
  if tokens[1] == 'use' then
    context.item = nil
  end
  return context
end

---@type table<integer, xero.Context[]> by buffer and line, as far as they are known
local known = {}

local function known_contexts(buffer)
  if known[buffer] then
    return known[buffer]
  end
  local function keep_first(count)
    for line = #known[buffer], count + 1, -1 do
      known[buffer][line] = nil
    end
  end
  known[buffer] = { {} }
  vim.api.nvim_buf_attach(buffer, false, {
    on_lines = function(_, _, _, lines_above_change)
      keep_first(lines_above_change + 1)
    end,
    on_reload = function()
      keep_first(1)
    end,
    on_detach = function()
      known[buffer] = nil
    end,
  })
  return known[buffer]
end

---@param line integer of the current buffer
---@return xero.Context
function M.at(line)
  local contexts = known_contexts(vim.api.nvim_get_current_buf())
  for above = #contexts, line - 1 do
    contexts[above + 1] = after_line(contexts[above], vim.fn.getline(above), above)
  end
  return contexts[line]
end

return M
