-- The explanation of a diagnostic's or a fault's code.

local message = require('xero.message')
local quickfix = require('xero.quickfix')
local server = require('xero.server')
local view = require('xero.view')

local M = {}

local PAGE_WIDTH, MARGIN = 82, 6

local function is_ours(diagnostic)
  local client = server.client()
  return client and diagnostic.code and diagnostic.namespace == vim.lsp.diagnostic.get_namespace(client.id)
end

local function diagnostic_code_at_cursor()
  local line, column = vim.fn.line('.') - 1, vim.fn.col('.') - 1
  local on_line = vim.tbl_filter(is_ours, vim.diagnostic.get(0, { lnum = line }))
  local under_cursor = vim.iter(on_line):find(function(diagnostic)
    return (diagnostic.lnum < line or diagnostic.col <= column)
      and (line < diagnostic.end_lnum or column < diagnostic.end_col)
  end)
  return (under_cursor or on_line[1] or {}).code
end

--- In a run's window, the code of its fault. Of several errors, it is the one that is named nearest above the cursor.
local function code_of_run()
  local codes = vim.b.xero_codes or {}
  for line = vim.fn.line('.'), 1, -1 do
    for _, code in ipairs(codes) do
      if vim.fn.getline(line):find('[' .. code .. ']', 1, true) then
        return code
      end
    end
  end
  return codes[1]
end

local function centred(line_count)
  local width = math.max(1, math.min(PAGE_WIDTH, vim.o.columns - MARGIN))
  local height = math.max(2, math.min(line_count, vim.o.lines - MARGIN))
  local row, col = (vim.o.lines - height) / 2 - 2, (vim.o.columns - width) / 2 - 1
  return { relative = 'editor', border = 'rounded', width = width, height = height, row = row, col = col }
end

local function open_page(markdown)
  local buffer, window = view.open('explanation', nil, centred(#vim.split(markdown, '\n')))
  view.set_text(buffer, markdown)
  view.set_title(buffer, 'q closes this explanation')
  vim.bo[buffer].filetype = 'xeroexplanation'
  local options = vim.wo[window][0]
  options.wrap, options.linebreak, options.conceallevel, options.concealcursor = true, true, 2, 'nc'
  vim.api.nvim_set_current_win(window)
  vim.api.nvim_create_autocmd('WinLeave', {
    buffer = buffer,
    callback = vim.schedule_wrap(function()
      -- From the command-line window, the cursor comes back.
      if vim.api.nvim_buf_is_valid(buffer) and vim.fn.getcmdwintype() == '' then
        vim.api.nvim_buf_delete(buffer, {})
      end
    end),
  })
end

---@param code string? by default, the one at the cursor
function M.show(code)
  code = code or diagnostic_code_at_cursor() or quickfix.code_at_cursor() or code_of_run()
  if not code then
    return message.info('there is no diagnostic here; name a code, as in :XeroExplain undefined-name')
  end
  local client = server.connect(vim.api.nvim_get_current_buf())
  if not client then
    return
  end
  server.execute(client, 'xero.explain', { code = code }, function(failure, page)
    if type(page) ~= 'table' then
      return message.warn(failure and failure.message or ('there is no code `%s`'):format(code))
    end
    view.outside_command_window(function()
      open_page(page.markdown)
    end)
  end)
end

---@param typed string
---@return string[] codes those of the present diagnostics
function M.complete(typed)
  local codes = {}
  for _, diagnostic in ipairs(vim.diagnostic.get()) do
    if is_ours(diagnostic) and vim.startswith(diagnostic.code, typed) then
      codes[diagnostic.code] = true
    end
  end
  return vim.fn.sort(vim.tbl_keys(codes))
end

return M
