local editor = require('editor')

local folder = vim.fs.joinpath(vim.env.XERO_PLUGIN, 'doc')
local shipped_tags = vim.fn.readfile(folder .. '/tags')
vim.cmd.helptags(vim.fn.fnameescape(folder))
editor.expect(shipped_tags, vim.fn.readfile(folder .. '/tags'))

local topics = { 'xero' }
for _, command in ipairs(vim.fn.getcompletion('Xero', 'command')) do
  table.insert(topics, ':' .. command)
end
for _, file in ipairs(vim.fn.globpath(vim.env.XERO_PLUGIN, '**/*.lua', false, true)) do
  local code = table.concat(vim.fn.readfile(file), '\n')
  vim.list_extend(topics, vim.iter(code:gmatch(':help ([%w-]+)')):totable())
  for setting in code:gmatch('vim%.g%.(xero_[%w_]+)') do
    table.insert(topics, 'g:' .. setting)
  end
end
for _, topic in ipairs(topics) do
  vim.cmd.help(topic)
  editor.expect_in(vim.fn.getline('.'), '*' .. topic .. '*')
end
