"""Failed requests, as access logs report them. The problem is the route and the status: `GET /products/<id> → 502`."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.templates import WILDCARD

ARROW = " → "

_METHOD = "(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|CONNECT|TRACE)"
_REQUEST = lazy(
    rf"""(?: \S{{0,60}}\ (?:-\ )? (?=") | HTTP\ )? "? (?P<method>{_METHOD}) \ ++"?
         (?: (?:https?://[^\s/"]++(?=\S*\ HTTP/))? (?P<path>/[^\s"?\#]*+) ) [^\s"]*+ (?:\ HTTP/[\d.]++)? "?
         (?: (?: \ (?:…\ status\ |→\ |responded\ |-\ )? (?P<status>[45]\d\d) (?![\w.]|\ …\ code=) ) | $ )"""
)
_FIELDS = lazy(
    rf"""(?<!\S) (?:[\w.]*[._])? (?: (?:request)?method=(?P<method>{_METHOD})
         | (?:request)?(?:path|ur[il]|target|route)=(?P<path>/[^\s?\#]*+)
         | status(?:_?code)?=(?P<status>[45]\d\d)\b )"""
)
_ONLY_REQUEST = lazy(r"(?i)(?: (?:http|request|response|access|log|completed|handled|finished|served)\ ?)*")
_ROUTE = lazy(rf"(?: {_METHOD}\ /\S* | <\*> ) \ →\ [45]\d\d")
_ID = lazy(r"(?<=/) (?!v\d\d?(?![^/])) [^/\d@<]*+ [\d@<] [^/]*+")
_HAS_NO_ROUTE = lazy(rf"(?i: \bno\ (?:route|mapping|handler|endpoint) | \bnot\ ?found | \b404\b ) | Cannot\ {_METHOD}")
_ASKED_FOR = lazy(
    rf"""(?: \b{_METHOD} \]?\ ["'\[]? | (?: ^Not\ Found: | [Rr]oute | URI )\ ["'\[]? )
         (?P<path>/[^\s"'?\#,\])]*+) (?:\?[^\s"']*+)? ["'\])]*+"""
)
_MIN_ROUTES = 4


def request_in(message: str) -> str | None:
    """Such as "GET /products/7 → 502", for a message that says nothing else of what went wrong."""
    if "/" not in message:
        return None
    line, _, rest = message.partition("\n")
    request = _REQUEST.match(line)
    parts = {key: value for key, value in request.groupdict().items() if value} if request else {}
    if "status" not in parts and "=" in rest and (request or _ONLY_REQUEST.fullmatch(line)):
        parts = {str(field.lastgroup): field[str(field.lastgroup)] for field in _FIELDS.finditer(rest)} | parts
    return "{method} {path} → {status}".format_map(parts) if len(parts) == len(_FIELDS.groupindex) else None


def missing_route(message: str) -> re.Match[str] | None:
    """Where a framework says that it has no route for a request. Each such path needs its own fix, or none."""
    return _ASKED_FOR.search(message) if "/" in message and _HAS_NO_ROUTE.search(message) else None


def masked_path(path: str) -> str:
    return _ID.sub("<id>", path)


def is_route(text: str) -> bool:
    """True of such a cause, and of its template."""
    return ARROW in text and bool(_ROUTE.fullmatch(text))


def masked_route(cause: str) -> str:
    request, _, status = cause.rpartition(ARROW)
    return masked_path(request) + ARROW + status


def join_routes(template: str, others: Mapping[int, str], at_once: Collection[int]) -> tuple[str, list[int]]:
    """The clusters, among those with its status, that a route is one problem with; and a template for them all."""
    ours = _segments(template)
    alike: dict[str, list[int]] = defaultdict(list)
    for cluster_id, other in others.items():
        theirs = _segments(other)
        if len(ours) != len(theirs) or ours[:2] != theirs[:2]:  # the method and the first segment
            continue
        differing = [index for index, segment in enumerate(theirs) if segment not in (ours[index], WILDCARD)]
        if not differing:
            return other, [cluster_id]
        if len(differing) == 1:
            wider = "/".join([*theirs[: differing[0]], WILDCARD, *theirs[differing[0] + 1 :]])
            alike[wider + ARROW + other.rpartition(ARROW)[2]].append(cluster_id)
    for wider, cluster_ids in alike.items():
        if len(cluster_ids) + 1 >= _MIN_ROUTES and _are_slugs(wider, [template, *map(others.__getitem__, cluster_ids)]):
            return wider, cluster_ids
    everywhere = WILDCARD + ARROW + template.rpartition(ARROW)[2]
    outages = [cluster_id for cluster_id, other in others.items() if other == everywhere]
    together = [cluster_id for cluster_id in others if cluster_id in at_once]
    if len(together) + 1 >= _MIN_ROUTES or set(outages) & set(together):
        return everywhere, list(dict.fromkeys(outages + together))
    return template, []


def _are_slugs(wider: str, templates: list[str]) -> bool:
    """`/api/cart` and `/api/orders` are routes, and `/products/blue-mug` is a product."""
    index = max(index for index, segment in enumerate(_segments(wider)) if segment == WILDCARD)
    return sum(not _segments(template)[index].isalpha() for template in templates) * 2 >= len(templates)


def _segments(template: str) -> list[str]:
    return template.rpartition(ARROW)[0].split("/")
