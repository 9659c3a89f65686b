-- The signs of tests and of coverage. Those of a file that is not open wait until it is.

local M = {}

local TESTS = vim.api.nvim_create_namespace('xero.tests')
local COVERAGE = vim.api.nvim_create_namespace('xero.coverage')

-- A diagnostic's sign has a priority of 10 or so. Of two tests on one line, the failed one shows.
local STYLES = {
  running = { text = '…', group = 'XeroTestRunning', link = 'DiagnosticInfo', priority = 22 },
  failed = { text = '✗', group = 'XeroTestFailed', link = 'DiagnosticError', priority = 21 },
  passed = { text = '✓', group = 'XeroTestPassed', link = 'DiagnosticOk', priority = 20 },
  covered = { text = '│', group = 'XeroCovered', link = 'DiagnosticOk', priority = 5 },
  uncovered = { text = '!', group = 'XeroUncovered', link = 'DiagnosticError', priority = 5 },
}
for _, style in pairs(STYLES) do
  vim.api.nvim_set_hl(0, style.group, { link = style.link, default = true })
end

local group = vim.api.nvim_create_augroup('xero.signs', {})

---@type table<integer, table<string, { id: integer, state: string }>> by buffer, and then by the name of the test
local marks = vim.defaulttable(function()
  return {}
end)

---@type table<integer, { saved: table?, actions: function[] }> what is to be drawn in each buffer that is not loaded
local postponed = {}

local function time_saved(buffer)
  return (vim.uv.fs_stat(vim.api.nvim_buf_get_name(buffer)) or {}).mtime
end

local function once_loaded(buffer, action)
  if vim.api.nvim_buf_is_loaded(buffer) then
    return action()
  end
  local saved = time_saved(buffer)
  if not postponed[buffer] or not vim.deep_equal(postponed[buffer].saved, saved) then
    postponed[buffer] = { saved = saved, actions = {} }
  end
  table.insert(postponed[buffer].actions, action)
end

vim.api.nvim_create_autocmd('BufReadPost', {
  group = group,
  callback = function(event)
    local due = postponed[event.buf]
    postponed[event.buf] = nil
    for _, action in ipairs(due and vim.deep_equal(due.saved, time_saved(event.buf)) and due.actions or {}) do
      action()
    end
  end,
})

-- A buffer that is read again may have other text, and reuses the ids of its marks.
vim.api.nvim_create_autocmd('BufUnload', {
  group = group,
  callback = function(event)
    vim.api.nvim_buf_clear_namespace(event.buf, TESTS, 0, -1)
    marks[event.buf] = nil
  end,
})

local function place(buffer, namespace, line, state, id)
  local style = STYLES[state]
  return vim.api.nvim_buf_set_extmark(buffer, namespace, line - 1, 0, {
    id = id,
    sign_text = style.text,
    sign_hl_group = style.group,
    priority = style.priority,
    invalidate = true,
    strict = false,
  })
end

local function remove_test(buffer, name)
  vim.api.nvim_buf_del_extmark(buffer, TESTS, marks[buffer][name].id)
  marks[buffer][name] = nil
end

---@param buffer integer
---@param name string
---@param state 'running'|'passed'|'failed'
---@param line integer? without it, the test's sign changes where edits have taken it, if it has one
function M.mark_test(buffer, name, state, line)
  once_loaded(buffer, function()
    local id = vim.tbl_get(marks[buffer], name, 'id')
    local old = id and vim.api.nvim_buf_get_extmark_by_id(buffer, TESTS, id, { details = true }) or {}
    line = line or old[1] and not old[3].invalid and old[1] + 1
    if line then
      marks[buffer][name] = { id = place(buffer, TESTS, line, state, id), state = state }
    elseif id then
      remove_test(buffer, name)
    end
  end)
end

--- Removes the signs of tests that have been renamed or deleted.
---@param buffer integer
---@param tests { name: string }[] all that the buffer has
function M.keep_only(buffer, tests)
  once_loaded(buffer, function()
    local is_kept = {}
    for _, test in ipairs(tests) do
      is_kept[test.name] = true
    end
    for name in pairs(marks[buffer]) do
      if not is_kept[name] then
        remove_test(buffer, name)
      end
    end
  end)
end

--- Removes the signs of tests that got no result.
function M.clear_running()
  for buffer, of_buffer in pairs(marks) do
    for name, mark in pairs(of_buffer) do
      if mark.state == 'running' then
        remove_test(buffer, name)
      end
    end
  end
end

---@type table<integer, integer[][]> each buffer's line counts, for as long as they hold
local coverage = {}

function M.clear_coverage()
  for buffer in pairs(coverage) do
    if vim.api.nvim_buf_is_valid(buffer) then
      vim.api.nvim_buf_clear_namespace(buffer, COVERAGE, 0, -1)
    end
  end
  coverage = {}
end

--- The signs last until the buffer changes.
---@param buffer integer
---@param counts integer[][] pairs of a line and how often it ran
function M.mark_coverage(buffer, counts)
  coverage[buffer] = counts
  once_loaded(buffer, function()
    if coverage[buffer] ~= counts then
      return
    end
    for _, pair in ipairs(counts) do
      place(buffer, COVERAGE, pair[1], pair[2] > 0 and 'covered' or 'uncovered')
    end
    local function forget()
      vim.api.nvim_buf_clear_namespace(buffer, COVERAGE, 0, -1)
      return true
    end
    vim.api.nvim_buf_attach(buffer, false, { on_lines = forget, on_detach = forget })
  end)
end

function M.clear()
  M.clear_coverage()
  postponed = {}
  for buffer in pairs(marks) do
    M.keep_only(buffer, {})
  end
end

return M
