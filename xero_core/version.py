"""The version of the toolchain."""

VERSION = "0.1.0"
