-- Runs a buffer through the server's live-run protocol. One program runs at a time.

local Pane = require('xero.run.pane')
local quickfix = require('xero.quickfix')
local server = require('xero.server')

local M = {}

---@class xero.Run
---@field id string
---@field uri string
---@field client vim.lsp.Client
---@field pane xero.Pane

---@type table<string, xero.Run> by id; one that has been replaced stays until it has stopped
local runs = {}
local runs_started = 0

local function stop(run)
  server.execute(run.client, 'xero.stop', { uri = run.uri, runId = run.id }, function() end)
end

local function finish(run, ending, codes)
  runs[run.id] = nil
  run.pane:finish(ending, codes)
end

local function on_result(run, failure, result)
  if failure then
    run.pane:write('stderr', failure.message)
    return finish(run, 'failed')
  end
  if type(result.exitCode) ~= 'number' then
    return finish(run, 'stopped')
  end
  local has_places = quickfix.fill(result)
  local ending = ('exited with status %d%s'):format(result.exitCode, has_places and '; :cc goes to the error' or '')
  local codes = vim.tbl_map(function(reported)
    return reported.code
  end, result.fault and { result.fault } or result.errors or {})
  finish(run, ending, codes)
end

---@param source integer
---@param arguments string[]
---@param command 'xero.run'|'xero.runWithLineCounts'
function M.start(source, arguments, command)
  local client = server.connect_buffer(source)
  if not client then
    return
  end
  M.stop()

  runs_started = runs_started + 1
  local run = { id = 'nvim-' .. runs_started, uri = vim.uri_from_bufnr(source), client = client }
  run.pane = Pane.open(source, {
    send = function(text, is_end)
      client:notify('xero/runInput', { runId = run.id, text = text, ['end'] = is_end })
    end,
    stop = function()
      stop(run)
    end,
  })
  runs[run.id] = run
  server.execute(client, command, { uri = run.uri, runId = run.id, args = arguments }, function(failure, result)
    on_result(run, failure, result)
  end)
end

---@return boolean was_running
function M.stop()
  vim.iter(vim.tbl_values(runs)):each(stop)
  return next(runs) ~= nil
end

---@param command lsp.Command
function M.on_lens(command)
  M.start(vim.uri_to_bufnr(command.arguments[1].uri), {}, command.command)
end

--- A run that another plugin asked for has no window to type in.
---@type lsp.Handler
function M.on_started(_, started, context)
  if not runs[started.runId] then
    vim.lsp.get_client_by_id(context.client_id):notify('xero/runInput', { runId = started.runId, ['end'] = true })
  end
end

---@type lsp.Handler
function M.on_output(_, output)
  local run = runs[output.runId]
  if run then
    run.pane:write(output.stream, output.text)
  end
  return vim.NIL
end

---@param client_id integer
function M.on_server_exit(client_id)
  for _, run in pairs(runs) do
    if run.client.id == client_id then
      finish(run, 'ended with the server')
    end
  end
end

return M
