-- Debugging through nvim-dap, which the plugin otherwise does without.

local buffer_names = require('xero.buffer_names')
local discovery = require('xero.server.discovery')
local message = require('xero.message')
local server = require('xero.server')
local testing = require('xero.testing')
local view = require('xero.view')

local M = {}

local PATIENCE_SECONDS = 60

local function is_xero(buffer)
  return vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].filetype == 'xero' and vim.bo[buffer].buftype == ''
end

local function name_of(buffer)
  buffer_names.ensure(buffer)
  return vim.api.nvim_buf_get_name(buffer)
end

--- Runs after nvim-dap has replaced `${file}` and the like, which it must not do in a program's text.
local function add_unsaved_texts(configuration, on_configuration)
  local texts = vim.empty_dict()
  for _, buffer in ipairs(vim.tbl_filter(is_xero, vim.api.nvim_list_bufs())) do
    local name = name_of(buffer)
    if vim.bo[buffer].modified or vim.fn.filereadable(name) == 0 then
      texts[name] = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n') .. '\n'
    end
  end
  on_configuration(vim.tbl_extend('force', configuration, { buffers = texts }))
end

local function adapter(on_adapter)
  local program, problem = server.program(), nil
  if not program then
    program, problem = discovery.find(server.folder_of(view.source()))
  end
  local command = program and discovery.debugger_beside(program)
  if not command then
    return message.warn(problem or ('there is no xero-dap beside %s; install the toolchain again'):format(program))
  end
  on_adapter({
    type = 'executable',
    command = command,
    enrich_config = add_unsaved_texts,
    -- On Windows, the children of a detached process get console windows.
    options = { detached = false, initialize_timeout_sec = PATIENCE_SECONDS },
  })
end

local function this_program()
  if not is_xero(view.source()) then
    message.warn('this is not a Xero file')
    return require('dap').ABORT
  end
  return name_of(view.source())
end

local function test_at_cursor()
  local source = view.source()
  local line = view.cursor_line(source)
  local client = is_xero(source) and server.connect(source)
  if not client then
    return require('dap').ABORT
  end
  local answer = client:request_sync('xero/tests', { uri = vim.uri_from_bufnr(source) }, PATIENCE_SECONDS * 1000)
  local test = testing.test_on_line(answer and answer.result or {}, line)
  if not test then
    message.warn('there is no test at the cursor')
  end
  return test and test.name or require('dap').ABORT
end

local PROGRAM = { type = 'xero', request = 'launch', name = 'Debug this program', program = this_program }
local TEST = vim.tbl_extend('force', PROGRAM, { name = 'Debug the test at the cursor', test = test_at_cursor })

--- What the user has set for Xero stays as it is.
local function register(dap)
  dap.adapters.xero = dap.adapters.xero or adapter
  dap.configurations.xero = dap.configurations.xero or { PROGRAM, TEST }
  -- A `restart` request would carry the first launch's texts. Without it, nvim-dap launches anew.
  dap.listeners.after.initialize.xero = function(session)
    if session.config.type == 'xero' then
      session.capabilities.supportsRestartRequest = false
    end
  end
end

--- Registers now or, if a plugin manager is holding nvim-dap back, once that loads it.
function M.register_when_there()
  if package.loaded.dap or #vim.api.nvim_get_runtime_file('lua/dap.lua', false) > 0 then
    return register(require('dap'))
  end
  vim.api.nvim_create_autocmd('SourcePost', {
    pattern = '*/plugin/dap.lua',
    once = true,
    callback = M.register_when_there,
  })
end

--- Asking for it makes lazy.nvim load it.
local function load_dap()
  local is_there, dap = pcall(require, 'dap')
  if not is_there then
    return message.warn('debugging needs the plugin nvim-dap; see :help xero-debugging')
  end
  register(dap)
  return dap
end

local function start(configuration)
  local dap = load_dap()
  if dap then
    dap.run(configuration)
  end
end

---@param arguments string[]
function M.debug_program(arguments)
  start(vim.tbl_extend('force', PROGRAM, { args = arguments }))
end

function M.debug_test()
  start(TEST)
end

---@param path string a variable or a part of one, or nothing for the one at the cursor
function M.go_to_last_change(path)
  local session = package.loaded.dap and require('dap').session()
  if not (session and session.config.type == 'xero' and session.current_frame) then
    return message.warn('no Xero program is stopped in the debugger')
  end
  local arguments = { name = path ~= '' and path or vim.fn.expand('<cexpr>'), frameId = session.current_frame.id }
  session:request('xero/lastChange', arguments, function(failure)
    if failure then
      message.warn(failure.message)
    end
  end)
end

return M
