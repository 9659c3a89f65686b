local annotations = require('xero.annotations')
local run = require('xero.run')
local server = require('xero.server')
local testing = require('xero.testing')

return {
  cmd = server.launch,
  -- Of the TOML files, `admit` lets in only Xero's own.
  filetypes = { 'xero', 'toml' },
  root_dir = server.admit,
  reuse_client = server.is_reusable,
  capabilities = { experimental = { xeroLiveRun = true } },
  handlers = {
    ['textDocument/inlayHint'] = annotations.on_hints,
    ['workspace/inlayHint/refresh'] = annotations.on_hints_changed,
    ['xero/runStarted'] = run.on_started,
    ['xero/runOutput'] = run.on_output,
    ['xero/testProgress'] = testing.on_progress,
  },
  commands = {
    ['xero.run'] = run.on_lens,
    ['xero.runWithLineCounts'] = run.on_lens,
    ['xero.test'] = testing.on_lens,
    ['xero.coverage'] = testing.on_lens,
    -- If only the server were told, the tests that had ended would be reported as if they were all.
    ['xero.stop'] = function(command, context)
      testing.cancel()
      server.execute(vim.lsp.get_client_by_id(context.client_id), command.command, command.arguments[1], function() end)
    end,
  },
  on_init = server.give_way_to_older,
  on_exit = vim.schedule_wrap(function(_, _, client_id)
    run.on_server_exit(client_id)
    testing.on_server_exit(client_id)
  end),
}
