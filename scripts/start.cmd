@echo off
rem Starts checkout.py with whichever Python there is. A `python` on PATH may be only an advertisement for the Store.
setlocal
set python="%~dp0..\.venv\Scripts\python.exe"
if exist %python% goto run
set python=py -3
%python% -I -c "" > nul 2>&1
if %errorlevel% == 0 goto run
set python=python
%python% -I -c "" > nul 2>&1
if %errorlevel% == 0 goto run
echo error: Xero needs Python 3.11 or later; install it with: winget install Python.Python.3.13 1>&2
exit /b 1
:run
%python% -I -S "%~dp0checkout.py" %*
exit /b %errorlevel%
