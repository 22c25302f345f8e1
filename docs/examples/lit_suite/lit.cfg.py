# ruff: noqa: F821 (lit provides `config`)
import lit.formats

config.name = "my-kernels"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
