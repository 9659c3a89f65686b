-- Finds `xero-lsp`: the setting, the workspace's virtual environment, PATH, `:XeroInstall`'s, then the clone's.

local places = require('xero.server.places')
local trust = require('xero.server.trust')

local M = {}

local SERVER = 'xero-lsp'
local IS_WINDOWS = vim.fn.has('win32') == 1

---@return string?
local function program_at(path)
  local program = vim.fn.exepath(path)
  return program ~= '' and program or nil
end

local function server_in(environment)
  return program_at(vim.fs.joinpath(environment, IS_WINDOWS and 'Scripts' or 'bin', SERVER))
end

local function is_absolute(path)
  return vim.fn.isabsolutepath(path) == 1
end

--- Windows allows quotes around an entry of PATH, and its "Copy as path" adds them.
local function unquoted(place)
  return place:match('^"(.*)"$') or place
end

-- Not `exepath(name)`: a relative entry of PATH would stand for a place in whichever folder is open.
function M.on_path(name)
  return vim
    .iter(vim.gsplit(vim.env.PATH or '', IS_WINDOWS and ';' or ':'))
    :map(unquoted)
    :filter(is_absolute)
    :map(function(folder)
      return program_at(vim.fs.joinpath(folder, name))
    end)
    :next()
end

---@return string? program the one that `:XeroInstall` has installed
function M.own()
  return places.stamp() and server_in(places.ENVIRONMENT)
end

---@param server string
---@return string? program the `xero-dap` that was installed with it
function M.debugger_beside(server)
  return program_at(vim.fs.joinpath(vim.fs.dirname(vim.uv.fs_realpath(server) or server), 'xero-dap'))
end

local function configured(setting)
  local written = unquoted(tostring(setting))
  local path = vim.fs.normalize(written)
  if is_absolute(path) then
    return program_at(path)
  end
  return not written:find('[/\\]') and M.on_path(path) or nil
end

---@return string? environment the nearest at or above `folder` that has a server
local function workspace_environment(folder)
  for parent in vim.fs.parents(vim.fs.joinpath(folder, SERVER)) do
    for _, name in ipairs({ '.venv', 'venv' }) do
      local environment = vim.fs.joinpath(parent, name)
      if server_in(environment) then
        return environment
      end
    end
  end
end

local function is_same_file(path, other)
  return other ~= nil and vim.uv.fs_realpath(path) == vim.uv.fs_realpath(other)
end

--- May ask the user whether to trust a virtual environment.
---@param folder string where the user is working
---@return string? program
---@return string? problem why there is none, and what to do
function M.find(folder)
  local setting = vim.g.xero_server_path
  if setting and setting ~= '' then
    local program = configured(setting)
    if program then
      return program
    end
    return nil,
      ('g:xero_server_path is %s, which is neither the absolute path of a program nor a name on PATH'):format(
        vim.inspect(setting)
      )
  end

  local installed, bundled = M.on_path(SERVER), server_in(vim.fs.joinpath(places.CLONE, '.venv'))
  local environment = workspace_environment(folder)
  if environment then
    local program = server_in(environment)
    -- The user chose these two, by putting one on PATH and by installing the other's plugin.
    local chosen = is_same_file(program, installed) and installed or is_same_file(program, bundled) and bundled
    if chosen or trust.is_granted(environment, program) then
      return chosen or program
    end
  end
  local found = installed or M.own() or bundled
  if found then
    return found
  end
  if environment then
    local advice = 'run :XeroInstall, or see :help xero-trust'
    return nil, ('the only xero-lsp is in %s, which is not trusted; %s'):format(environment, advice)
  end
  return nil, 'xero-lsp was not found; run :XeroInstall to install it, or see :help xero-server'
end

return M
