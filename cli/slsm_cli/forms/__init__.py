"""How a person describes a pattern or an incident: by flags, in an editor, or by answering questions."""
