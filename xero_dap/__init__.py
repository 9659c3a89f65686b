"""`xero-dap`: the Debug Adapter Protocol, on `xero_core.debugger`.

`front.py` is the process that the editor starts. It passes most requests on to a child, `back.py`, which becomes the
program. So a session can be restarted or ended whatever the program is doing, and outlives the worst of crashes.
"""
