-- Turns on inlay hints and code lenses, which Neovim leaves off, because results, copies and notes are shown as those.

local M = {}

local group = vim.api.nvim_create_augroup('xero.annotations', {})

local function enable_lenses(buffer)
  if vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
  -- Neovim 0.11 does not keep them up to date.
  local function refresh()
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  vim.api.nvim_create_autocmd({ 'BufEnter', 'InsertLeave', 'TextChanged' }, {
    group = group,
    buffer = buffer,
    callback = refresh,
  })
  refresh()
end

---@param buffer integer
function M.enable(buffer)
  local setting = vim.g.xero_annotations
  if setting == false or setting == 0 or vim.bo[buffer].filetype ~= 'xero' then
    return
  end
  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  enable_lenses(buffer)
end

return M
