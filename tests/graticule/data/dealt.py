"""What a mixture deals, without the cost of drawing it."""

from unittest.mock import patch

from graticule.authoring import registry
from graticule.data import dealing


def requests(recipe, split, count):
    dealer = dealing.Dealer(recipe, split)
    with patch.object(dealing, "_drawn", lambda request, problem: request):
        return [request for i in range(count) for request in dealer.deal(i, lambda made: made)]


def problem_of(request):
    changed = request.twin == "counterfactual"
    task = registry.find(request.task)
    return task.problem(request.seed, request.level, request.params, counterfactual=changed)
