-- The user's consent to run a server that came with a folder. Neovim's trust database remembers it.

local M = {}

-- `vim.secure` puts the path into a command unescaped if the user chooses to view it.
local SPECIAL_IN_COMMANDS = '[|`$%c]'

---@type table<string, boolean> so that an environment that the user ignores is not asked about again
local answers = {}

local function ask(environment, program)
  -- Earlier versions can trust only files.
  local subject = vim.uv.fs_realpath(vim.fn.has('nvim-0.11.3') == 1 and environment or program)
  if not subject or subject:find(SPECIAL_IN_COMMANDS) then
    return false
  end
  -- Neovim's question, if it has to ask one, says neither who is asking nor why.
  vim.api.nvim_echo({ { "Xero: use this folder's own xero-lsp?" } }, false, {})
  local is_trusted = vim.secure.read(subject) ~= nil
  vim.api.nvim_echo({ { '' } }, false, {})
  return is_trusted
end

---@param environment string a virtual environment
---@param program string the server in it
---@return boolean
function M.is_granted(environment, program)
  if answers[environment] == nil then
    answers[environment] = ask(environment, program)
  end
  return answers[environment]
end

return M
