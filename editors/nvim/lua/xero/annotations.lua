-- Turns on inlay hints and code lenses, which Neovim leaves off, because results, copies and notes are shown as those.

local M = {}

local group = vim.api.nvim_create_augroup('xero.annotations', {})

local function enable_lenses(buffer)
  if vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
  -- Neovim 0.11 does not keep them up to date.
  local function refresh()
    if vim.api.nvim_buf_is_loaded(buffer) then
      vim.lsp.codelens.refresh({ bufnr = buffer })
    end
  end
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  vim.api.nvim_create_autocmd({ 'BufEnter', 'InsertLeave', 'TextChanged' }, {
    group = group,
    buffer = buffer,
    callback = refresh,
  })
  -- It also ignores a refresh while it awaits an answer, which is then about older text.
  local asked_at
  vim.api.nvim_create_autocmd('LspRequest', {
    group = group,
    buffer = buffer,
    callback = function(event)
      local request, tick = event.data.request, vim.b[buffer].changedtick
      if request.method ~= 'textDocument/codeLens' then
        return
      elseif request.type == 'pending' then
        asked_at = tick
      elseif request.type == 'complete' and asked_at ~= tick then
        vim.schedule(refresh)
      end
    end,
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

--- Neovim draws a line's hints once for each version of the text, so those that a run adds would not show if anything
--- were drawn before they came. Enabling them anew forgets what was drawn.
---@type lsp.Handler
function M.on_hints_changed(_, _, context)
  for buffer in pairs(vim.lsp.get_client_by_id(context.client_id).attached_buffers) do
    if vim.lsp.inlay_hint.is_enabled({ bufnr = buffer }) then
      vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    end
  end
  return vim.NIL
end

--- For the same reason, only the answer to the latest request counts.
---@type lsp.Handler
function M.on_hints(failure, hints, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  for _, request in pairs(client and client.requests or {}) do
    if request.type == 'pending' and request.method == context.method and request.bufnr == context.bufnr then
      return
    end
  end
  vim.lsp.handlers[context.method](failure, hints, context)
end

return M
