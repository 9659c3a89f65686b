return {
  cmd = { 'xero-lsp', '--stdio' },
  filetypes = { 'xero' },
  root_markers = { 'xero.project.toml', '.git' },
}
