local annotations = require('xero.annotations')
local run = require('xero.run')
local server = require('xero.server')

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
  },
  commands = { ['xero.run'] = run.on_lens },
  on_init = server.give_way_to_older,
  on_exit = vim.schedule_wrap(run.on_server_exit),
}
