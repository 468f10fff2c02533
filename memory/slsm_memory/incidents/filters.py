"""Choosing incidents by type, tag and text."""

from collections.abc import Callable, Sequence

from slsm_memory.incidents.records import Incident, type_name


def matching(type: str | None = None, tags: Sequence[str] = (), text: str | None = None) -> Callable[[Incident], bool]:
    """A test for incidents of that type, with all those tags and all those words. Letter case plays no part."""
    wanted_tags = {tag.casefold() for tag in tags}
    words = (text or "").casefold().split()

    def keep(incident: Incident) -> bool:
        if type and type_name(incident.type) != type_name(type):
            return False
        fields = (incident.type, incident.symptom, incident.cause, incident.fix, incident.branch, *incident.tags)
        story = "\n".join((*fields, *map(str, incident.extra.values()))).casefold()
        return wanted_tags <= {tag.casefold() for tag in incident.tags} and all(word in story for word in words)

    return keep
