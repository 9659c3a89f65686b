"""Editor features for `xero.project.toml` and `xero.package.toml`."""
