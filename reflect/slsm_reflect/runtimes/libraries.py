"""Where package managers install libraries."""

from slsm_reflect.runtimes.stacks import INSTALLED

__all__ = ["INSTALLED"]
