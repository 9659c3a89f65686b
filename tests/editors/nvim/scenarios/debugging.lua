-- nvim-dap's part is played by a stand-in that only resolves a configuration, and starts nothing.

local editor = require('editor')

local main = editor.open('main.xe', 'println(1);\ntest "一" {\n}')
editor.type_until(':XeroDebug<CR>', 'needs the plugin nvim-dap')
editor.type_until(':XeroLastChange<CR>', 'no Xero program is stopped')

editor.write('pack/later/opt/dap/plugin/dap.lua', '')
editor.write(
  'pack/later/opt/dap/lua/dap.lua',
  'return { ABORT = {}, adapters = {}, configurations = {}, listeners = { after = { initialize = {} } } }'
)
vim.opt.packpath:append(vim.fn.getcwd())
vim.cmd.packadd('dap')
local dap = assert(package.loaded.dap)
editor.expect(#dap.configurations.xero, 2)

local adapter, launch
function dap.run(configuration)
  launch = nil
  local resolved = vim.tbl_map(function(value)
    return type(value) == 'function' and value() or value
  end, configuration)
  dap.adapters.xero(function(found)
    adapter = found
    adapter.enrich_config(resolved, function(enriched)
      launch = enriched
    end)
  end)
end

local path = vim.api.nvim_buf_get_name(main)
editor.type(':XeroDebug a 二<CR>')
editor.expect({ launch.program, launch.args, vim.json.encode(launch.buffers) }, { path, { 'a', '二' }, '{}' })
editor.expect_in(vim.system({ adapter.command, '--version' }):wait().stdout, 'xero-dap')

editor.type_until(':XeroDebugTest<CR>', 'there is no test at the cursor')
assert(launch.test == dap.ABORT)
editor.type('O# New.<Esc>G:XeroDebugTest<CR>')
editor.wait_for('the launch', function()
  return launch and launch.test == '一'
end)
editor.expect(launch.buffers, { [path] = '# New.\nprintln(1);\ntest "一" {\n}\n' })

editor.type(':new<CR>')
editor.type_until(':XeroDebug<CR>', 'this is not a Xero file')
editor.type(':setfiletype xero<CR>ia.b[2] += 1;<Esc>:XeroDebug<CR>')
editor.expect_in(launch.program, 'untitled://')
editor.expect(launch.buffers[launch.program], 'a.b[2] += 1;\n')

local session = { config = launch, capabilities = { supportsRestartRequest = true }, current_frame = { id = 7 } }
dap.listeners.after.initialize.xero(session)
editor.expect(session.capabilities.supportsRestartRequest, false)

function dap.session()
  return session
end
function session.request(_, command, arguments, on_answer)
  on_answer({ message = ('%s %s %d'):format(command, arguments.name, arguments.frameId) })
end
editor.type_until('0fb:XeroLastChange<CR>', 'xero/lastChange a.b 7')
editor.type_until(':XeroLastChange a.b[2]<CR>', 'xero/lastChange a.b[2] 7')
