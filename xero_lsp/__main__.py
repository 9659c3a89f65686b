from xero_lsp.cli import main

main()
