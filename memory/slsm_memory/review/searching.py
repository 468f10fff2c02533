"""Narrowing the proposals to those that may mention some words, so that only their headlines are worked out."""

import re
from collections.abc import Iterable
from typing import get_args

from slsm_memory.patterns import SEVERITIES
from slsm_memory.review.ranking import Flag
from slsm_memory.store import problems
from slsm_memory.store.database import Store
from slsm_reflect.propose.ratings import may_be_in_category
from slsm_reflect.propose.titles import OWN_WORDS

_LABELS = " ".join((*SEVERITIES, *get_args(Flag), OWN_WORDS))  # what a list shows that no log has said
_RUN = re.compile(r"[^\W_]+")  # a title changes the punctuation between these


def may_mention(db: Store, words: str) -> list[int]:
    texts = ((cluster_id, text.casefold()) for cluster_id, text in problems.searched_texts(db, "pending"))
    found: Iterable[tuple[int, str]] = texts
    for run in sorted(_RUN.findall(words.casefold()), key=len, reverse=True):
        if run not in _LABELS:
            is_filed_so = may_be_in_category(run)
            found = [(cluster_id, text) for cluster_id, text in found if run in text or is_filed_so(text)]
    return [cluster_id for cluster_id, _ in found]
