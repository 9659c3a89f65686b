@rem Installs the project into .venv. With `dev`, it adds the tools for tests and checks.
@"%~dp0start.cmd" setup %*
