"""Classifiers that are trained on the first part of a sample and tried on the rest."""

import math
import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from graticule.auditing.features import Features

try:
    from sklearn.ensemble import HistGradientBoostingClassifier
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.feature_selection import chi2
    from sklearn.linear_model import LogisticRegression
    from threadpoolctl import threadpool_limits
except ImportError:
    raise ImportError("the audit needs the extra: pip install 'graticule[audit]'") from None

ALPHA = 1e-4  # the chance that one test fails a sound task
_TELLING, _FEWEST_FEATURES = 0.01, 6  # a feature is kept when its p-value is below the first


def best_option(
    options: Sequence[Sequence[Features]], right: Sequence[int], split: int
) -> list[int]:
    """For each instance from `split` on, the place of the option most like an answer."""
    table = DictVectorizer(sparse=False).fit_transform([row for rows in options for row in rows])
    starts = np.cumsum([0, *map(len, options)])
    is_answer = np.zeros(len(table), bool)
    is_answer[starts[:-1] + right] = True
    model = HistGradientBoostingClassifier(max_iter=60, early_stopping=False, random_state=0)
    with threadpool_limits(1):  # on a busy machine its threads wait on each other
        odds = model.fit(table[: starts[split]], is_answer[: starts[split]]).decision_function(
            table
        )
    return [int(odds[starts[i] : starts[i + 1]].argmax()) for i in range(split, len(options))]


def predicted(
    rows: Sequence[Features], classes: Sequence[str], split: int
) -> tuple[list[str], str]:
    """The class guessed for each row from `split` on, and the most telling feature."""
    known = classes[:split]
    if len(set(known)) < 2:
        return [known[0]] * (len(rows) - split), ""
    encoder = DictVectorizer()
    table = encoder.fit_transform(rows)
    doubt = np.nan_to_num(chi2(table[:split], known)[1], nan=1)
    telling = np.argsort(doubt, kind="stable")
    kept: Any = table[:, telling[: max(_FEWEST_FEATURES, np.sum(doubt < _TELLING))]].toarray()
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")  # as open answers have
        model = LogisticRegression(max_iter=500).fit(kept[:split], known)
    return list(model.predict(kept[split:])), encoder.feature_names_[telling[0]]


def surprise(hits: int, trials: int, rate: float) -> float:
    """The chance of at least so many hits, when each trial hits at a rate."""
    if not 0 < rate < 1:
        return 1.0 if hits <= rate * trials else 0.0
    logs = (
        math.lgamma(trials + 1) - math.lgamma(k + 1) - math.lgamma(trials - k + 1)
        + k * math.log(rate) + (trials - k) * math.log1p(-rate)
        for k in range(hits, trials + 1)
    )  # fmt: skip
    return sum(map(math.exp, logs))


def commonest(values: Sequence[str], count: int) -> list[str]:
    return [value for value, _ in Counter(values).most_common(count)]
