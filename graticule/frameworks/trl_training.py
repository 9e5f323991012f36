"""The zoom tool and the curriculum in TRL's GRPOTrainer, which is never imported here."""

import sys
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any

from graticule.data.curriculum import Outcome, outcomes
from graticule.grading.rewards import trl_scores
from graticule.instance.zoom_tool import ZoomTool

if TYPE_CHECKING:
    from graticule.data.streaming import Stream

_STATE = "graticule_curriculum"  # its key in a checkpoint's trainer_state.json


class ZoomEnvironment:
    """For `environment_factory`, with rows that were made with `zooms`."""

    def reset(self, ground_truth: str, image: Any = None, **row: Any) -> None:
        self._tool = ZoomTool(ground_truth, image)
        if self._tool.limit:
            _ = self._tool.draw  # TRL would pass its error to the model, and train on

    # TRL makes the tool's schema from this signature and this docstring.
    def image_zoom_in_tool(self, bbox_2d: list[float], label: str = "", img_idx: int = 0) -> Any:
        """Zoom in on a box of a picture, and get that part again in more detail.

        Args:
            bbox_2d: The box, as four numbers in the coordinates that the prompt gives.
            label: What the box holds.
            img_idx: Which picture the box is in: 0 for the first, 1 for the first zoom, and so on.
        """
        text, image = self._tool({"bbox_2d": bbox_2d, "img_idx": img_idx})
        return (
            [{"type": "image", "image": image}, {"type": "text", "text": text}] if image else text
        )


class CurriculumCallback:
    """Give it in `callbacks`, and its `reward` in `reward_funcs`. `rubric` is for `trl_reward`.

    After each step, every rank's stream takes every rank's results. Checkpoints keep the levels.
    """

    def __init__(self, stream: "Stream", **rubric: Any) -> None:
        if stream.curriculum is None:
            raise ValueError("the stream has no curriculum; make it with curriculum=True")
        self._curriculum, self._rubric = stream.curriculum, rubric
        self._pending: list[Outcome] = []

    def reward(
        self, prompts: Any = None, completions: Sequence[Any] = (), **columns: Any
    ) -> list[float]:
        """As `trl_reward`. The curriculum goes by the answers alone."""
        scores = trl_scores(completions, columns, **self._rubric)
        names = columns.keys() & {"task", "level", "ground_truth"}
        rows = ({name: columns[name][i] for name in names} for i in range(len(scores)))
        self._pending += outcomes(rows, (scored["answer"] for scored in scores))
        if log := columns.get("log_metric"):
            log("curriculum/level", fmean(self._curriculum.levels.values()))
        return [scored["reward"] for scored in scores]

    def on_train_begin(self, args: Any, state: Any, control: Any, **more: Any) -> None:
        if saved := state.stateful_callbacks.get(_STATE):
            self._curriculum.load_state_dict(saved)

    def on_step_begin(self, args: Any, state: Any, control: Any, **more: Any) -> None:
        self._pending = []  # they came of an evaluation

    def on_step_end(self, args: Any, state: Any, control: Any, **more: Any) -> None:
        ranks = [self._pending]
        distributed = sys.modules.get("torch.distributed")
        if distributed and distributed.is_available() and distributed.is_initialized():
            ranks *= distributed.get_world_size()
            distributed.all_gather_object(ranks, self._pending)
        self._curriculum.learn(outcome for rank in ranks for outcome in rank)
        self._pending = []
        state.stateful_callbacks[_STATE] = self._curriculum.state_dict()

    def __getattr__(self, name: str) -> Callable[..., None]:
        """The trainer's other events, which a `TrainerCallback` would ignore."""
        if not name.startswith("on_"):
            raise AttributeError(name)
        return lambda *arguments, **keywords: None
