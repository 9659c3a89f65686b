if vim.g.loaded_xero then
  return
end
vim.g.loaded_xero = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('The Xero plugin needs Neovim 0.11 or later.', vim.log.levels.WARN)
  return
end

local command = vim.api.nvim_create_user_command

command('XeroInstall', function()
  require('xero.server').install()
end, { bar = true, desc = 'Install the Xero toolchain for this plugin' })

command('XeroRun', function(call)
  require('xero.run').start(require('xero.view').source(), call.fargs, 'xero.run')
end, { nargs = '*', desc = 'Run this Xero buffer, with arguments' })

command('XeroLineCounts', function(call)
  require('xero.run').start(require('xero.view').source(), call.fargs, 'xero.runWithLineCounts')
end, { nargs = '*', desc = 'Run this Xero buffer, and show how often each line ran' })

local function test_command(name, wants_coverage, description)
  command(name, function(call)
    require('xero.testing').command(call.fargs[1], wants_coverage)
  end, {
    nargs = '?',
    bar = true,
    complete = function(typed)
      return require('xero.testing').complete(typed)
    end,
    desc = description,
  })
end

test_command('XeroTest', false, 'Run the Xero test at the cursor, or those of the file or project')
test_command('XeroCoverage', true, 'Run Xero tests, and mark the lines that they ran')

command('XeroStop', function()
  local had_program = require('xero.run').stop()
  if not require('xero.testing').cancel() and not had_program then
    require('xero.message').info('no program is running, and no test')
  end
end, { bar = true, desc = 'Stop the Xero program or tests that are running' })

command('XeroDebug', function(call)
  require('xero.debugging').debug_program(call.fargs)
end, { nargs = '*', desc = 'Debug this Xero buffer in nvim-dap, with arguments' })

command('XeroDebugTest', function()
  require('xero.debugging').debug_test()
end, { bar = true, desc = 'Debug the Xero test at the cursor in nvim-dap' })

command('XeroLastChange', function(call)
  require('xero.debugging').go_to_last_change(call.args)
end, { nargs = '?', desc = 'Take the debugged program back to the last change of a variable' })

command('XeroIR', function(call)
  require('xero.listing').show(require('xero.view').source(), 'llvm', call.bang)
end, { bang = true, bar = true, desc = 'Show LLVM IR beside the source; with ! optimised' })

command('XeroAsm', function(call)
  require('xero.listing').show(require('xero.view').source(), 'asm', call.bang)
end, { bang = true, bar = true, desc = 'Show assembly beside the source; with ! optimised' })

command('XeroNotes', function()
  require('xero.notes').show(require('xero.view').source())
end, { bar = true, desc = 'Show what the optimiser inlined and vectorised' })

command('XeroExplain', function(call)
  require('xero.explain').show(call.fargs[1])
end, {
  nargs = '?',
  bar = true,
  complete = function(typed)
    return require('xero.explain').complete(typed)
  end,
  desc = 'Explain a Xero diagnostic or fault code',
})

local group = vim.api.nvim_create_augroup('xero', {})

vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = 'markdown',
  callback = vim.schedule_wrap(function(event)
    local window = vim.fn.win_findbuf(event.buf)[1]
    if window and vim.w[window].lsp_floating_bufnr then
      require('xero.popups').colour(event.buf)
    end
  end),
})

vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = 'xero',
  once = true,
  callback = function()
    require('xero.debugging').register_when_there()
  end,
})

vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'xero' then
      require('xero.buffer_names').follow(event.buf, client)
      require('xero.server.changes').watch(event.buf, client)
      require('xero.annotations').enable(event.buf)
    end
  end,
})

vim.lsp.enable('xero')
