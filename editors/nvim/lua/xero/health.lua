-- `:checkhealth xero`

local M = {}

local VERSION_PATIENCE_MS = 30000

---@return string? program
---@return string? problem
local function server_program()
  local server = require('xero.server')
  local command = vim.lsp.config.xero.cmd
  if type(command) == 'table' then
    return command[1]
  end
  if server.client() and server.program() then
    return server.program()
  end
  return require('xero.server.discovery').find(vim.fn.getcwd())
end

local function check_program()
  local program, problem = server_program()
  if not program then
    return vim.health.error(problem)
  end
  local has_started, process = pcall(vim.system, { program, '--version' }, { text = true, cwd = vim.env.VIMRUNTIME })
  local outcome = has_started and process:wait(VERSION_PATIENCE_MS) or { stderr = tostring(process) }
  if outcome.code ~= 0 then
    local advice = 'Install it again, with :XeroInstall if that is where it came from.'
    return vim.health.error(('%s does not run: %s'):format(program, outcome.stderr), advice)
  end
  vim.health.ok(('%s, at %s'):format(vim.trim(outcome.stdout), program))
end

local function check_client()
  local client = require('xero.server').client()
  if client then
    vim.health.ok(('the server is running; buffers attached: %d'):format(vim.tbl_count(client.attached_buffers)))
  else
    vim.health.info('the server is not running; it starts when a Xero file is opened')
  end
  vim.health.info('its log is in ' .. vim.lsp.log.get_filename())
end

function M.check()
  vim.health.start('Xero')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('the plugin needs Neovim 0.11 or later')
  end
  vim.health.ok('Neovim ' .. tostring(vim.version()))

  local filetype = vim.filetype.match({ filename = 'main.xe' })
  if filetype == 'xero' then
    vim.health.ok('.xe files have the filetype xero')
  else
    vim.health.error(('.xe files have the filetype %s, not xero'):format(filetype), 'Load the plugin at start-up.')
  end
  check_program()
  check_client()
end

return M
