-- Messages to the user.

local M = {}

---@param text string
function M.info(text)
  vim.notify('Xero: ' .. text, vim.log.levels.INFO)
end

---@param text string
function M.warn(text)
  vim.notify('Xero: ' .. text, vim.log.levels.WARN)
end

return M
