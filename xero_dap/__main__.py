from xero_dap.cli import main

main()
