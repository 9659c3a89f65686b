-- IR or assembly beside the source, kept up to date.

local Link = require('xero.listing.link')
local server = require('xero.server')
local view = require('xero.view')

local M = {}

local FORMATS = {
  llvm = { title = 'LLVM IR', filetype = 'xeroir', function_start = '^define ' },
  asm = { title = 'assembly', filetype = 'xeroasm', function_start = [[^[^. \t].*:$]] },
}
local TEXT_CHANGES = { 'textDocument/didChange', 'textDocument/didOpen', 'textDocument/didClose' }

---@class xero.Listing
---@field source integer
---@field buffer integer
---@field format 'llvm'|'asm'
---@field optimize boolean
---@field link xero.Link
---@field has_code boolean?
---@field asked vim.lsp.Client? the server whose answer is awaited
---@field is_outdated boolean? whether there was an edit since it was asked

local function set_state(listing, state)
  local kind = (listing.optimize and 'optimised ' or '') .. FORMATS[listing.format].title
  local title = ('%s: %s'):format(view.name_of(listing.source), kind)
  view.set_title(listing.buffer, state and ('%s (%s)'):format(title, state) or title)
end

--- Passes over the declarations and run-time support above it.
local function scroll_to_users_code(listing)
  local first = listing.link:first_linked_line()
  for _, window in ipairs(first and vim.fn.win_findbuf(listing.buffer) or {}) do
    vim.api.nvim_win_call(window, function()
      vim.fn.cursor(first, 1)
      vim.fn.search(FORMATS[listing.format].function_start, 'bcW')
      vim.cmd('normal! zt')
    end)
  end
end

local function show_code(listing, emitted)
  view.set_text(listing.buffer, emitted.text)
  listing.link:set_lines(emitted.lines)
  if not listing.has_code then
    listing.has_code = true
    vim.bo[listing.buffer].filetype = FORMATS[listing.format].filetype
    scroll_to_users_code(listing)
  end
  listing.link:update()
  set_state(listing, nil)
end

--- Code is broken for most of the time that it is being typed, so the last listing stays.
local function show_failure(listing, failure)
  listing.link:set_lines({})
  if not listing.has_code then
    view.set_text(listing.buffer, failure.message)
  end
  set_state(listing, listing.has_code and 'out of date: does not compile' or 'does not compile')
end

local function is_open(listing)
  return vim.api.nvim_buf_is_valid(listing.buffer) and vim.api.nvim_buf_is_loaded(listing.source)
end

local function refresh(listing, client)
  listing.is_outdated = listing.asked == client
  if listing.is_outdated or not is_open(listing) then
    return
  end
  listing.asked = client
  local tick = vim.b[listing.source].changedtick
  local argument = { uri = vim.uri_from_bufnr(listing.source), format = listing.format, optimize = listing.optimize }
  server.execute(client, 'xero.emitIr', argument, function(failure, emitted)
    listing.asked = nil
    if not is_open(listing) then
      return
    elseif listing.is_outdated or tick ~= vim.b[listing.source].changedtick then
      refresh(listing, client)
    elseif failure then
      show_failure(listing, failure)
    else
      show_code(listing, emitted)
    end
  end)
end

--- Any document counts, since the source may use it.
local function follow_edits(listing, group)
  vim.api.nvim_create_autocmd('LspNotify', {
    group = group,
    callback = function(event)
      local client = server.client()
      if client and client.id == event.data.client_id and vim.list_contains(TEXT_CHANGES, event.data.method) then
        refresh(listing, client)
      end
    end,
  })
end

local function end_with_either_buffer(listing, group)
  vim.api.nvim_create_autocmd('BufWipeout', {
    group = group,
    buffer = listing.buffer,
    callback = function()
      listing.link:clear()
      vim.api.nvim_del_augroup_by_id(group)
    end,
  })
  vim.api.nvim_create_autocmd({ 'BufDelete', 'BufWipeout' }, {
    group = group,
    buffer = listing.source,
    callback = vim.schedule_wrap(function()
      -- Renaming a buffer gives these events too.
      if vim.api.nvim_buf_is_valid(listing.buffer) and not is_open(listing) then
        vim.api.nvim_buf_delete(listing.buffer, {})
      end
    end),
  })
end

--- A floating window cannot be split, so its listing goes at the edge of the screen.
local function beside(source)
  local window = view.window_of(source) or 0
  return { split = 'right', win = vim.api.nvim_win_get_config(window).relative == '' and window or -1 }
end

---@param source integer
---@param format 'llvm'|'asm'
---@param optimize boolean
function M.show(source, format, optimize)
  local client = server.connect_buffer(source)
  if not client then
    return
  end
  local buffer = view.open('listing', source, beside(source))
  local group = vim.api.nvim_create_augroup('xero.listing.' .. buffer, {})
  local link = Link.new(source, buffer, group)
  local listing = { source = source, buffer = buffer, format = format, optimize = optimize, link = link }
  follow_edits(listing, group)
  end_with_either_buffer(listing, group)
  set_state(listing, 'compiling')
  refresh(listing, client)
end

return M
