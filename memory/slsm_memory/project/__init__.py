"""What a project and this machine say about themselves: manifests, pins, lock files, environments and tools.

It is all read from files. No program is started, not even git, whose settings can name one. A file that is missing,
broken or of the wrong shape says nothing.
"""
