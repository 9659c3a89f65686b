if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = true

vim.bo.commentstring = '# %s'
vim.bo.comments = 'b:#'
vim.opt_local.formatoptions:remove('t')
vim.opt_local.formatoptions:append('croql')
vim.opt_local.iskeyword:append('@-@')
vim.bo.suffixesadd = '.xe'

-- As `xero fmt` writes it.
vim.bo.expandtab = true
vim.bo.shiftwidth = 4
vim.bo.softtabstop = -1

vim.b.undo_ftplugin = 'setlocal commentstring< comments< formatoptions< iskeyword< suffixesadd<'
  .. ' expandtab< shiftwidth< softtabstop<'
