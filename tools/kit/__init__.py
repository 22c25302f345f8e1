"""The GPU kit, which checks and races fusec on a machine with a GPU.

build.py and cases.py make it, and the other modules run inside it.
"""
