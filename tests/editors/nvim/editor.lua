-- What the scenarios do and look at.

local M = {}

local PATIENCE_SECONDS = 60
local POLL_MS = 10

M.notices = {}
vim.notify = function(text)
  table.insert(M.notices, text)
end

function M.expect(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(('expected %s, found %s'):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

function M.has(text, part)
  return text:find(part, 1, true) ~= nil
end

function M.expect_in(text, part)
  if not M.has(text, part) then
    error(('expected %q in %q'):format(part, text), 2)
  end
end

--- Lets the main loop run until `condition` gives a value, and returns that.
function M.wait_for(what, condition, seconds)
  local scenario, deadline = coroutine.running(), vim.uv.now() + 1000 * (seconds or PATIENCE_SECONDS)
  while vim.uv.now() < deadline do
    local value = condition()
    if value then
      return value
    end
    vim.defer_fn(function()
      coroutine.resume(scenario)
    end, POLL_MS)
    coroutine.yield()
  end
  error('timed out waiting for ' .. what, 2)
end

--- Returns once Neovim has taken all of the keys.
function M.type(keys)
  vim.g.has_typed = false
  vim.api.nvim_feedkeys(vim.keycode(keys .. '<Cmd>let g:has_typed = v:true<CR>'), 't', false)
  M.wait_for(keys, function()
    return vim.g.has_typed
  end)
end

function M.write(name, text)
  vim.fn.mkdir(vim.fs.dirname(name), 'p')
  vim.fn.writefile(vim.split(text:gsub('\n$', ''), '\n'), name)
end

function M.open(name, text)
  M.write(name, text)
  vim.cmd.edit(vim.fn.fnameescape(name))
  return vim.api.nvim_get_current_buf()
end

function M.client()
  return M.wait_for('the server', function()
    return vim.lsp.get_clients({ bufnr = 0, name = 'xero' })[1]
  end)
end

function M.stop_server()
  local client = M.client()
  client:stop()
  M.wait_for('the server to exit', function()
    return vim.lsp.get_client_by_id(client.id) == nil
  end)
end

function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), '\n')
end

function M.move_to(line, word)
  vim.fn.cursor(line, (assert(vim.fn.getline(line):find(word, 1, true))))
end

--- The buffer of the plugin's window of that kind.
function M.view(kind)
  return vim.iter(vim.fn.tabpagebuflist()):find(function(buffer)
    return vim.b[buffer].xero_view == kind
  end)
end

function M.wait_for_view(kind, part)
  return M.wait_for(('%q in the %s window'):format(part, kind), function()
    return M.view(kind) and M.has(M.text(M.view(kind)), part) and M.view(kind)
  end)
end

function M.wait_for_notice(part, seconds)
  M.wait_for('the notice ' .. part, function()
    return M.has(table.concat(M.notices, '\n'), part)
  end, seconds)
end

function M.wait_for_diagnostics(codes)
  return M.wait_for('the diagnostics ' .. vim.inspect(codes), function()
    local diagnostics = vim.diagnostic.get(0)
    local found = vim.tbl_map(function(diagnostic)
      return diagnostic.code
    end, diagnostics)
    return vim.deep_equal(found, codes) and diagnostics
  end)
end

--- Looks at what is drawn, which Neovim can let fall behind the hints that it holds.
---@return integer line
function M.wait_for_hint(part)
  local namespace = vim.api.nvim_create_namespace('nvim.lsp.inlayhint')
  return M.wait_for('the hint ' .. part, function()
    vim.cmd.redraw({ bang = true })
    return vim.iter(vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })):find(function(mark)
      return M.has(vim.inspect(mark[4].virt_text), part)
    end)
  end)[2] + 1
end

function M.wait_for_lens_on(line)
  M.wait_for('a lens on line ' .. line, function()
    -- Neovim 0.12 takes a filter, and pairs each lens with its client.
    return vim.iter(vim.lsp.codelens.get(vim.lsp.codelens.enable and { bufnr = 0 } or 0)):any(function(found)
      return (found.lens or found).range.start.line + 1 == line
    end)
  end)
end

--- Types the keys, and waits for a notice that comes after them.
function M.type_until(keys, notice)
  M.notices = {}
  M.type(keys)
  M.wait_for_notice(notice)
end

function M.quickfix()
  return vim.tbl_map(function(item)
    return { item.bufnr > 0 and vim.fs.basename(vim.fn.bufname(item.bufnr)) or '', item.lnum, item.col, item.text }
  end, vim.fn.getqflist())
end

--- The signs of tests and coverage in the current buffer, as in `1│ 5✓`.
function M.signs()
  local signs = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { type = 'sign', details = true })) do
    if vim.startswith(mark[4].sign_hl_group, 'Xero') and not mark[4].invalid then
      table.insert(signs, mark[2] + 1 .. vim.trim(mark[4].sign_text))
    end
  end
  return table.concat(signs, ' ')
end

function M.wait_for_signs(signs)
  M.wait_for('the signs ' .. signs, function()
    return M.signs() == signs
  end)
end

function M.hover()
  M.client()
  vim.lsp.buf.hover()
  local window = M.wait_for('a hover', function()
    return vim.b.lsp_floating_preview
  end)
  local text = M.text(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  vim.b.lsp_floating_preview = nil
  return text
end

return M
