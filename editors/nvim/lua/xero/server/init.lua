-- Starts the language server and sends it commands. One server serves every buffer, since it needs no root folder.

local buffer_names = require('xero.buffer_names')
local discovery = require('xero.server.discovery')
local installation = require('xero.server.installation')
local message = require('xero.message')

local M = {}

local MANIFESTS = { 'xero.project.toml', 'xero.package.toml' }
local START_PATIENCE_MS = 60000

---@type string? what `launch` starts
local program
---@type string?
local reported_problem

local function is_served(buffer)
  if not vim.api.nvim_buf_is_loaded(buffer) or vim.bo[buffer].buftype ~= '' then
    return false
  end
  local name = vim.fs.basename(vim.api.nvim_buf_get_name(buffer))
  return vim.bo[buffer].filetype == 'xero' or vim.list_contains(MANIFESTS, name)
end

---@param buffer integer
---@return string
function M.folder_of(buffer)
  local name = vim.api.nvim_buf_get_name(buffer)
  local is_file = name ~= '' and vim.startswith(vim.uri_from_bufnr(buffer), 'file:')
  return is_file and vim.fs.dirname(name) or vim.fn.getcwd()
end

local WAITING = 'the server starts once the installation has ended'

---@return string? problem
local function choose_program(buffer)
  local is_chosen_by_user = vim.lsp.config.xero.cmd ~= M.launch
  if is_chosen_by_user or M.client() then
    return nil
  end
  local problem
  program, problem = discovery.find(M.folder_of(buffer))
  local is_own = program ~= nil and program == discovery.own()
  if is_own and installation.is_due_for_renewal() then
    M.install()
  end
  return installation.is_running() and (is_own or not program) and WAITING or problem
end

local function root_of(buffer)
  return vim.fs.root(M.folder_of(buffer), { MANIFESTS[1], '.git' })
end

local function configuration_for(buffer)
  local configuration = vim.deepcopy(vim.lsp.config.xero)
  configuration.root_dir = root_of(buffer)
  return configuration
end

---@return vim.lsp.Client? client one that is running or starting
function M.client()
  -- `_uninitialized`, here and below, is private. It can go once `get_clients` has a public way to list a client
  -- that is still starting.
  return vim.iter(vim.lsp.get_clients({ name = 'xero', _uninitialized = true })):find(M.is_reusable)
end

---@param client vim.lsp.Client
function M.is_reusable(client)
  return client.name == 'xero' and not client:is_stopped()
end

--- The configuration's `on_init`. `:lsp restart` ignores `reuse_client`, and so adds a second server if a buffer of
--- another project has started one in the meantime.
---@param client vim.lsp.Client
function M.give_way_to_older(client)
  local older = vim.iter(vim.lsp.get_clients({ _uninitialized = true })):find(function(other)
    return other.id < client.id and M.is_reusable(other)
  end)
  if not older or vim.lsp.config.xero.reuse_client ~= M.is_reusable then
    return
  end
  for _, buffer in ipairs(vim.tbl_keys(client.attached_buffers)) do
    client.attached_buffers[buffer] = nil
    vim.lsp.buf_attach_client(buffer, older.id)
  end
  client:stop()
end

---@return string? program the one that was last found
function M.program()
  return program
end

--- The configuration's `root_dir`, which decides whether a buffer gets the server.
---@param buffer integer
---@param accept fun(root: string?)
function M.admit(buffer, accept)
  -- Later, so that a question about trust does not interrupt the loading of the file.
  vim.schedule(function()
    if not is_served(buffer) then
      return
    end
    local problem = choose_program(buffer)
    if not problem then
      buffer_names.ensure(buffer)
      accept(root_of(buffer))
    elseif problem ~= reported_problem and problem ~= WAITING then
      reported_problem = problem
      message.warn(problem)
    end
  end)
end

--- Installs or renews the plugin's own toolchain, and then serves the open buffers.
function M.install()
  local client = M.client()
  -- Windows does not let pip replace a program that is running.
  local replaced = client and vim.lsp.config.xero.cmd == M.launch and program == discovery.own() and client or nil
  installation.start(replaced, function()
    local served = vim.tbl_filter(is_served, vim.api.nvim_list_bufs())
    -- Only the first may choose the program, and it should be the one that the user is looking at.
    local first = is_served(0) and vim.api.nvim_get_current_buf() or served[1]
    if not first or choose_program(first) then
      return
    end
    for _, buffer in ipairs(served) do
      buffer_names.ensure(buffer)
      vim.lsp.start(configuration_for(buffer), { bufnr = buffer, reuse_client = M.is_reusable })
    end
  end)
end

--- The configuration's `cmd`.
---@param dispatchers vim.lsp.rpc.Dispatchers
function M.launch(dispatchers)
  -- Not in the workspace, where a version manager's shim or Python itself would pick up its files.
  local surroundings = { cwd = vim.env.VIMRUNTIME, env = vim.lsp.config.xero.cmd_env }
  return vim.lsp.rpc.start({ assert(program, 'xero-lsp was not found'), '--stdio' }, dispatchers, surroundings)
end

--- The server, once it is ready, started if need be. If there is none, tells the user why.
---@param buffer integer from whose folder the server is looked for
---@return vim.lsp.Client?
function M.connect(buffer)
  local problem = choose_program(buffer)
  if problem then
    return message.warn(problem)
  end
  local id = vim.lsp.start(configuration_for(buffer), { attach = false, reuse_client = M.is_reusable })
  local client = id and vim.lsp.get_client_by_id(id)
  vim.wait(START_PATIENCE_MS, function()
    return not client or client.initialized or client:is_stopped()
  end, 10)
  if not client or not client.initialized then
    return message.warn('xero-lsp did not start; see :checkhealth xero')
  end
  -- Neovim does not tell a new server of the buffers that the last one had, whose text may be unsaved.
  for _, served in ipairs(vim.tbl_filter(is_served, vim.api.nvim_list_bufs())) do
    buffer_names.ensure(served)
    vim.lsp.buf_attach_client(served, client.id)
  end
  return client
end

--- As `connect`, for a command about `buffer`.
---@param buffer integer
---@return vim.lsp.Client?
function M.connect_buffer(buffer)
  if not is_served(buffer) then
    return message.warn('this is not a Xero file')
  end
  return M.connect(buffer)
end

---@param client vim.lsp.Client
---@param command string
---@param argument table
---@param on_answer fun(failure: lsp.ResponseError?, result: any)
---@return integer? request
function M.execute(client, command, argument, on_answer)
  -- Naming no buffer makes Neovim send every buffer's waiting changes first.
  local _, request =
    client:request('workspace/executeCommand', { command = command, arguments = { argument } }, on_answer)
  return request
end

return M
