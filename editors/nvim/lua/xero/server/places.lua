-- The clone that holds this plugin, and the environment that `:XeroInstall` makes from it.

local M = {}

local THIS_FILE = assert(vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2)))

M.CLONE = vim.fn.fnamemodify(THIS_FILE, ':h:h:h:h:h:h')
M.ENVIRONMENT = vim.fs.joinpath(vim.fn.stdpath('data'), 'xero', 'venv')

local STAMP = vim.fs.joinpath(M.ENVIRONMENT, 'installed')

---@return string[]? lines
local function read(file)
  return vim.fn.filereadable(file) == 1 and vim.fn.readfile(file) or nil
end

--- The environment runs the clone's own files, so it depends only on where those are and on what they require.
---@return string[]? stamp nil if the plugin lies in no clone
function M.wanted_stamp()
  local project = read(vim.fs.joinpath(M.CLONE, 'pyproject.toml'))
  local is_clone = project and vim.list_contains(project, 'name = "xero-toolchain"')
  return is_clone and vim.list_extend({ M.CLONE }, project) or nil
end

---@return string[]? stamp that of the last installation which succeeded
function M.stamp()
  return read(STAMP)
end

---@param stamp string[]
function M.write_stamp(stamp)
  vim.fn.writefile(stamp, STAMP)
end

return M
