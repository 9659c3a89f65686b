-- Puts a run's fault, with its calls, or its compile errors in the quickfix list.
--
--   a.xe:2:30: runtime error[index-out-of-range]: ...     error[undefined-name]: ...
--     in `pick`, called at a.xe:6:13                       --> a.xe:1:10

local M = {}

local TITLE = 'Xero run'

local function buffer_of(file, ran_uri)
  if file == ran_uri then
    return vim.uri_to_bufnr(ran_uri)
  end
  local folder = vim.fs.dirname(vim.uri_to_fname(ran_uri))
  return vim.fn.bufadd(vim.fn.isabsolutepath(file) == 1 and file or vim.fs.joinpath(folder, file))
end

--- Reports count code points, and Neovim bytes.
local function byte_column(buffer, line, column)
  local name = vim.api.nvim_buf_get_name(buffer)
  local text = vim.fn.getbufline(buffer, line)[1]
    or vim.fn.filereadable(name) == 1 and vim.fn.readfile(name, '', line)[line]
  return text and vim.str_byteindex(text, 'utf-32', column - 1, false) + 1 or column
end

---@return { place: string, text: string, type: string }[]
local function findings_in(report)
  local findings = {}
  local heading
  for line in vim.gsplit(report, '\r?\n') do
    local fault_place, fault = line:match('^(.-:%d+:%d+): (runtime error%[.*)')
    local call, call_place = line:match('^  (in .-), called at (.*)')
    local marked_place = line:match('^ *%-%-> (.*)')
    if fault then
      table.insert(findings, { place = fault_place, text = fault, type = 'E' })
    elseif call then
      table.insert(findings, { place = call_place, text = call .. ', called here', type = 'N' })
    elseif marked_place and heading then
      local is_note = vim.startswith(heading, 'note')
      table.insert(
        findings,
        { place = marked_place, text = heading:gsub('^note: ', ''), type = is_note and 'N' or 'E' }
      )
    elseif line:find('^error%[') or line:find('^note: ') then
      heading = line
    end
  end
  return findings
end

local function item_of(finding, ran_uri)
  local file, line, column = finding.place:match('^(.+):(%d+):(%d+)$')
  if not file then
    return nil
  end
  local buffer = buffer_of(file, ran_uri)
  return {
    bufnr = buffer,
    lnum = tonumber(line),
    col = byte_column(buffer, tonumber(line), tonumber(column)),
    text = finding.text,
    type = finding.type,
  }
end

--- A clean run empties the list of an earlier run, and leaves any other list alone.
---@param report string the run's standard error
---@param ran_uri string
---@return boolean has_places
function M.fill(report, ran_uri)
  local items = vim
    .iter(findings_in(report))
    :map(function(finding)
      return item_of(finding, ran_uri)
    end)
    :totable()
  local is_ours = vim.fn.getqflist({ title = 0 }).title == TITLE
  if is_ours or #items > 0 then
    vim.fn.setqflist({}, is_ours and 'r' or ' ', { title = TITLE, items = items })
  end
  return #items > 0
end

return M
