@rem Runs `xero` from this checkout, setting it up first if need be.
@"%~dp0start.cmd" xero %*
