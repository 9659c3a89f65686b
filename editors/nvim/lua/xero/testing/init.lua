-- Runs tests through the server, and shows their results. One batch of tests runs at a time.

local message = require('xero.message')
local quickfix = require('xero.quickfix')
local server = require('xero.server')
local signs = require('xero.testing.signs')
local view = require('xero.view')

local M = {}

local WORDS = { 'cursor', 'file', 'project', 'last', 'clear' }

---@class xero.TestChoice
---@field source integer
---@field is_project boolean?
---@field name string? that of the one test to run
---@field line integer? one in the test to run
---@field needs_test_at_line boolean? without it, a `line` outside any test stands for the file

---@class xero.TestBatch
---@field id string
---@field client vim.lsp.Client
---@field request integer?
---@field ticks table<integer, integer> the version of each loaded buffer that the tests run from

---@type xero.TestBatch?
local current
---@type xero.TestChoice?
local last_choice
local batches_started = 0

local function finish()
  current = nil
  signs.clear_running()
end

local function stop()
  if current and current.request then
    current.client:cancel_request(current.request)
  end
  finish()
end

--- Whether the lines that the server gives are still those of the buffer.
local function is_unchanged(batch, buffer)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    return true
  end
  local tick = batch.ticks[buffer]
  return tick == vim.b[buffer].changedtick or not tick and not vim.bo[buffer].modified
end

local function mark_result(batch, record)
  local buffer = vim.uri_to_bufnr(record.uri)
  signs.mark_test(buffer, record.name, record.status, is_unchanged(batch, buffer) and record.line or nil)
end

---@return string summary
local function show_coverage(batch, files)
  local covered, total = 0, 0
  for _, file in ipairs(files) do
    local buffer = vim.uri_to_bufnr(file.uri)
    if is_unchanged(batch, buffer) then
      signs.mark_coverage(buffer, file.lines)
    end
    for _, pair in ipairs(file.lines) do
      covered, total = covered + (pair[2] > 0 and 1 or 0), total + 1
    end
  end
  return ('; %d of %d lines ran'):format(covered, total)
end

local function show_results(batch, choice, records, coverage)
  local failed, by_uri = {}, {}
  for _, record in ipairs(records) do
    mark_result(batch, record)
    by_uri[record.uri] = by_uri[record.uri] or {}
    table.insert(by_uri[record.uri], record)
    if record.status == 'failed' then
      table.insert(failed, record)
    end
  end
  for uri, of_file in pairs(choice.is_project and by_uri or {}) do
    signs.keep_only(vim.uri_to_bufnr(uri), of_file)
  end
  quickfix.show_failed_tests(failed)
  if #records == 0 then
    return message.warn('no test was found')
  end
  local summary = ('%d passed, %d failed'):format(#records - #failed, #failed)
  local tell = #failed > 0 and message.warn or message.info
  tell(summary .. (coverage and show_coverage(batch, coverage) or ''))
end

--- Compile errors take more lines than a message can have.
local function show_errors(source, text)
  view.outside_command_window(function()
    local buffer = view.open('test-errors', source, { split = 'below', win = -1, height = view.pane_height() })
    view.set_text(buffer, text)
    view.set_title(buffer, 'the tests did not run')
    message.warn('the tests did not run')
  end)
end

local function execute(batch, choice, wants_coverage)
  for _, buffer in ipairs(vim.tbl_filter(vim.api.nvim_buf_is_loaded, vim.api.nvim_list_bufs())) do
    batch.ticks[buffer] = vim.b[buffer].changedtick
  end
  local argument = {
    uri = vim.uri_from_bufnr(choice.source),
    name = choice.name,
    scope = choice.is_project and 'project' or nil,
    runId = batch.id,
    timeoutSeconds = vim.g.xero_test_timeout,
  }
  local command = wants_coverage and 'xero.coverage' or 'xero.test'
  batch.request = server.execute(batch.client, command, argument, function(failure, result)
    if batch ~= current then
      return
    elseif failure then
      finish()
      return show_errors(choice.source, failure.message)
    end
    view.close('test-errors')
    show_results(batch, choice, result.tests or result, result.coverage)
    finish()
  end)
end

---@param tests table[] the answer to `xero/tests`
---@param line integer
function M.test_on_line(tests, line)
  return vim.iter(tests):find(function(test)
    return test.range.start.line < line and line <= test.range['end'].line + 1
  end)
end

--- Runs the choice, now that the tests of its buffer are known.
local function execute_among(tests, batch, choice, wants_coverage)
  if choice.line then
    local found = M.test_on_line(tests, choice.line)
    if not found and choice.needs_test_at_line then
      finish()
      return message.warn('there is no test at the cursor')
    end
    choice = { source = choice.source, name = found and found.name }
  end
  last_choice = choice
  signs.clear_coverage()
  signs.keep_only(choice.source, tests)
  for _, test in ipairs(tests) do
    if not choice.name or choice.name == test.name then
      signs.mark_test(choice.source, test.name, 'running', test.range.start.line + 1)
    end
  end
  execute(batch, choice, wants_coverage)
end

---@param choice xero.TestChoice
---@param wants_coverage boolean
local function start(choice, wants_coverage)
  local client = server.connect_buffer(choice.source)
  if not client then
    return
  end
  stop()
  batches_started = batches_started + 1
  local batch = { id = 'nvim-tests-' .. batches_started, client = client, ticks = {} }
  current = batch
  message.info('testing; :XeroStop cancels')
  client:request('xero/tests', { uri = vim.uri_from_bufnr(choice.source) }, function(failure, tests)
    if batch ~= current then
      return
    elseif failure or not vim.api.nvim_buf_is_loaded(choice.source) then
      finish()
      return message.warn(failure and failure.message or 'the file was closed before its tests ran')
    end
    execute_among(tests, batch, choice, wants_coverage)
  end)
end

--- Carries out :XeroTest or :XeroCoverage.
---@param word string? one of `WORDS`
---@param wants_coverage boolean
function M.command(word, wants_coverage)
  local source = view.source()
  if word == nil or word == 'cursor' then
    start({ source = source, line = view.cursor_line(source), needs_test_at_line = word ~= nil }, wants_coverage)
  elseif word == 'file' or word == 'project' then
    start({ source = source, is_project = word == 'project' }, wants_coverage)
  elseif word == 'last' then
    if not last_choice or not vim.api.nvim_buf_is_valid(last_choice.source) then
      return message.warn('there are no tests to run again')
    end
    vim.fn.bufload(last_choice.source)
    start(last_choice, wants_coverage)
  elseif word == 'clear' then
    signs.clear()
  else
    message.warn(('expected one of %s, found `%s`'):format(table.concat(WORDS, ', '), word))
  end
end

---@param typed string
---@return string[]
function M.complete(typed)
  return vim.tbl_filter(function(word)
    return vim.startswith(word, typed)
  end, WORDS)
end

---@return boolean was_running
function M.cancel()
  if not current then
    return false
  end
  stop()
  message.info('the tests were stopped')
  return true
end

--- A lens or a code action.
---@param command lsp.Command
function M.on_lens(command)
  local argument = command.arguments[1]
  local choice =
    { source = vim.uri_to_bufnr(argument.uri), name = argument.name, is_project = argument.scope == 'project' }
  start(choice, command.command == 'xero.coverage')
end

---@type lsp.Handler
function M.on_progress(_, progress)
  if not current or progress.runId ~= current.id then
    return
  elseif progress.finished then
    mark_result(current, progress.finished)
  elseif vim.api.nvim_buf_is_loaded(vim.uri_to_bufnr(progress.started.uri)) then
    signs.mark_test(vim.uri_to_bufnr(progress.started.uri), progress.started.name, 'running')
  end
end

---@param client_id integer
function M.on_server_exit(client_id)
  if current and current.client.id == client_id then
    finish()
    message.warn('the tests ended with the server')
  end
end

return M
