"""A user's YAML file: read safely with line numbers, and changed without disturbing the rest of its text."""

from slsm_memory.yaml_text.editing import edited
from slsm_memory.yaml_text.reading import MAX_FILE_BYTES, Document, parse_document, read_document
from slsm_memory.yaml_text.writing import to_yaml

__all__ = ["MAX_FILE_BYTES", "Document", "edited", "parse_document", "read_document", "to_yaml"]
