-- `:XeroInstall`: finds a Python, and has it run the clone's own set-up while the user goes on editing.

local discovery = require('xero.server.discovery')
local message = require('xero.message')
local places = require('xero.server.places')

local M = {}

local LOG = vim.fs.joinpath(vim.fn.stdpath('log'), 'xero-install.log')
local SET_UP = vim.fs.joinpath(places.CLONE, 'scripts', 'checkout.py')
local IS_NEW_ENOUGH = 'import sys; sys.exit(sys.version_info < (3, 11))'
local PYTHON_NAMES = { 'python3', 'python', 'python3.11', 'python3.12', 'python3.13', 'python3.14', 'python3.15' }
local STOP_PATIENCE_MS = 5000
local POLL_MS = 50

local NO_CLONE = 'this copy of the plugin has no toolchain beside it; clone the whole repository and load its'
  .. ' editors/nvim, or run "pipx install ." in a clone'
local NO_PYTHON = 'found no Python 3.11 or later on PATH; install one from python.org or with your package manager,'
  .. ' restart Neovim, and run :XeroInstall again'

local is_running, has_tried = false, false

--- Inside the installation's coroutine, lets the editor run until `begin` calls back, and gives what it passed.
local function await(begin)
  local installation = coroutine.running()
  begin(vim.schedule_wrap(function(result)
    assert(coroutine.resume(installation, result))
  end))
  return coroutine.yield()
end

---@param on_output fun(failure: string?, text: string?)?
---@return boolean has_succeeded
local function run(command, on_output)
  -- Not Python's UTF-8 mode, in which pip could not read a configuration that is saved in the system's code page.
  local variables = { PYTHONIOENCODING = 'utf-8', PYTHONUNBUFFERED = '1' }
  -- Not in the workspace, where a version manager's shim or Python itself would pick up its files.
  local options = { cwd = places.CLONE, env = variables, stderr = on_output }
  return await(function(resume)
    if not pcall(vim.system, command, options, resume) then
      resume({})
    end
  end).code == 0
end

--- Each is tried, since a `python` on Windows may be only an advertisement for the Store.
---@return string[]? command
local function find_python()
  local launcher = vim.fn.has('win32') == 1 and discovery.on_path('py')
  local candidates = launcher and { { launcher, '-3' } } or {}
  if vim.g.python3_host_prog then
    table.insert(candidates, 1, { vim.fs.normalize(vim.g.python3_host_prog) })
  end
  for _, name in ipairs(PYTHON_NAMES) do
    table.insert(candidates, { discovery.on_path(name) })
  end
  for _, python in ipairs(candidates) do
    if python[1] and run(vim.list_extend(vim.deepcopy(python), { '-I', '-c', IS_NEW_ENOUGH })) then
      return python
    end
  end
end

local function show_progress(step)
  local line = 'Xero: installing: ' .. step
  -- A longer line would make Neovim wait for Enter.
  while vim.fn.strdisplaywidth(line) >= vim.v.echospace and line ~= '' do
    line = vim.fn.slice(line, 0, -1)
  end
  if is_running and vim.fn.mode() ~= 'c' then
    vim.api.nvim_echo({ { line } }, false, {})
  end
end

---@param client vim.lsp.Client
local function stop(client)
  client:stop()
  for waited = 0, 2 * STOP_PATIENCE_MS, POLL_MS do
    if not vim.lsp.get_client_by_id(client.id) then
      return
    end
    if waited == STOP_PATIENCE_MS then
      client:stop(true)
    end
    await(function(resume)
      vim.defer_fn(resume, POLL_MS)
    end)
  end
end

--- The set-up's last line says what to do, and pip's last error says why.
---@param lines string[]
local function reason_in(lines)
  local cause = vim.iter(lines):rfind(function(line)
    return line:find('^%s*ERROR: ') ~= nil
  end)
  local advice = (lines[#lines] or 'the set-up was stopped'):gsub('^error: ', '')
  return table.concat({ advice, cause and vim.trim(cause) }, '\n')
    .. ('\nThen run :XeroInstall again. The log is %s'):format(LOG)
end

---@param replaced vim.lsp.Client?
---@return string? problem
local function install(replaced)
  local stamp = places.wanted_stamp()
  if not stamp then
    return NO_CLONE
  end
  message.info(places.stamp() and 'renewing the toolchain' or 'installing the toolchain')
  local python = find_python()
  if not python then
    return NO_PYTHON
  end
  if replaced then
    stop(replaced)
  end

  show_progress('making a virtual environment')
  local output = {}
  local has_succeeded = run(vim.list_extend(python, { SET_UP, 'install', places.ENVIRONMENT }), function(_, text)
    table.insert(output, text or '')
    local step = text and text:match('([^%c]+)%s*$')
    if step then
      vim.schedule(function()
        show_progress(vim.trim(step))
      end)
    end
  end)
  local lines = vim.split(table.concat(output), '\r?\n', { trimempty = true })
  vim.fn.mkdir(vim.fs.dirname(LOG), 'p')
  vim.fn.writefile(lines, LOG)
  if not has_succeeded then
    return reason_in(lines)
  end
  places.write_stamp(stamp)
end

function M.is_running()
  return is_running
end

--- Never after an attempt in this session, so that a failure is not repeated and the old server is used meanwhile.
function M.is_due_for_renewal()
  local wanted = not has_tried and places.wanted_stamp()
  return wanted and not vim.deep_equal(places.stamp(), wanted)
end

---@param replaced vim.lsp.Client? a server that runs in the environment, and must be stopped first
---@param on_end fun() called whether or not it succeeded
function M.start(replaced, on_end)
  if is_running then
    return message.info('the toolchain is already being installed')
  end
  is_running, has_tried = true, true
  coroutine.wrap(function()
    local has_finished, problem = pcall(install, replaced)
    is_running = false
    if has_finished and not problem then
      message.info('the toolchain is installed')
    else
      message.warn('not installed: ' .. problem)
    end
    on_end()
  end)()
end

return M
