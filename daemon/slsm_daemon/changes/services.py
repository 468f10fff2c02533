"""Services' starts, stops and reloads, from the lines that the store keeps of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from slsm_memory.store import signs
from slsm_memory.store.database import Store
from slsm_reflect.changes.change import Suspect, Trouble
from slsm_reflect.changes.leads import Leads
from slsm_reflect.changes.services import DOWN_SECONDS, Moment, Service, tied_services
from slsm_reflect.episodes.flares import MINUTE, Span
from slsm_reflect.episodes.restarts import Restarts
from slsm_reflect.signs.kinds import Sign


class Services:
    def __init__(self, db: Store, leads: Leads) -> None:
        self._db, self._leads = db, leads

    def suspects(self, trouble: Trouble) -> Iterable[Suspect]:
        return filter(None, (each.suspect() for each in self._tied(trouble, trouble.began + MINUTE)))

    def ended_by(self, trouble: Trouble, ended: float) -> Iterable[Suspect]:
        return filter(None, (each.ending(ended) for each in self._tied(trouble, trouble.around(ended, 0).end)))

    def _tied(self, trouble: Trouble, until: float) -> Iterator[Service]:
        since, by_sign = trouble.began - DOWN_SECONDS, defaultdict[Sign, list[Span]](list)
        for sign, span in signs.service_lines(self._db, since, until):
            by_sign[sign].append(span)
        moments = defaultdict[str, list[Moment]](list)
        for sign, span in Restarts(by_sign).between(since, until):
            moments[span.service] += [Moment(at, sign < Sign.STOPPED, sign) for at in {span.first, span.last}]
        if moments:
            yield from tied_services(moments, signs.greetings(self._db), trouble, self._leads)
