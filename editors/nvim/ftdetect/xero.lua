vim.filetype.add({ extension = { xe = 'xero' } })
