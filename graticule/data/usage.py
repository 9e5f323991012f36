"""What each export's card says to run, with the settings that fit its rows."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from graticule.data.lengths import Lengths

_MODEL = "Qwen/Qwen2.5-VL-3B-Instruct"
_TOOL_MODEL = "Qwen/Qwen3-VL-2B-Instruct"  # whose chat template has tools
_ROLLOUTS = 8

_TRL = """```python
import os

import torch
from datasets import load_dataset
from trl import {method}Config, {method}Trainer
{imports}
files = {files}
rows = load_dataset("parquet", data_files=files)
trainer = {method}Trainer(
    model=os.environ.get("MODEL", "{model}"),
{arguments}
    args={method}Config(
        output_dir="checkpoints",
        num_train_epochs=1,
{settings}
        bf16=torch.cuda.is_available(),
    ),
)
{calls}
```"""


@dataclass(frozen=True)
class Contents:
    """An export's rows: each split's count and pattern of files, and their lengths."""

    counts: Mapping[str, int]
    files: Mapping[str, str]
    lengths: Lengths

    @property
    def model(self) -> str:
        return _TOOL_MODEL if self.lengths.zooms else _MODEL

    @property
    def shell_model(self) -> str:
        return f'"${{MODEL:-{self.model}}}"'

    @property
    def trains(self) -> bool:
        return "train" in self.counts

    @property
    def held_out(self) -> str | None:
        return next((split for split in ("validation", "test") if split in self.counts), None)

    @property
    def loaded(self) -> tuple[str, str]:
        """For a trainer that loads both a training and a validation set, whatever it will use."""
        validation = self.held_out or "train"
        return "train" if self.trains else validation, validation

    @property
    def batch(self) -> int:
        """Prompts in a step. verl and EasyR1 drop a short batch, so it cannot exceed the rows."""
        return min(128, 1 << (self.counts[self.loaded[0]].bit_length() - 1))

    @property
    def response(self) -> int:
        return max(512, self.lengths.solution) + self.lengths.zooming


def introduction(contents: Contents) -> str:
    lines = [
        "Run this from this folder. Set the variable `MODEL` to use another model.",
        "The lengths fit every row, counting a token for each 28 × 28 pixels of its picture, which",
        "is enough for Qwen2.5-VL and Qwen3-VL. Raise them for a model that spends more on a",
        "picture, or that thinks at length.",
    ]
    if not contents.trains:
        lines.append("There is no `train` split, so it only evaluates.")
    elif not contents.held_out:
        lines.append("There is no held-out split, so it does not evaluate.")
    return "\n".join(lines)


def trl(contents: Contents) -> str:
    settings = [f"max_completion_length={contents.response}"]
    if zooms := contents.lengths.zooms:
        settings.append(f"max_tool_calling_iterations={zooms + 1}")
    return _trl_program(contents, "GRPO", settings, "graticule.trl_reward")


def sft(contents: Contents) -> str:
    batches = [f"per_device_{use}_batch_size=1" for use in ("train", "eval")]
    return _trl_program(contents, "SFT", [f"max_length={contents.lengths.chat}", *batches])


def _trl_program(contents: Contents, method: str, settings: list[str], reward: str = "") -> str:
    arguments = [f"reward_funcs={reward}"] if reward else []
    if reward and contents.lengths.zooms:
        arguments.append("environment_factory=graticule.ZoomEnvironment")
    arguments.append(f'train_dataset=rows["{contents.loaded[0]}"]')
    calls = ["trainer.train()", "trainer.save_model()"] if contents.trains else []
    if contents.held_out:
        arguments.append(f'eval_dataset=rows["{contents.held_out}"]')
        calls.append("print(trainer.evaluate())")
    return _TRL.format(
        method=method,
        imports="\nimport graticule\n" if reward else "",
        files=json.dumps(contents.files, indent=4),
        model=contents.model,
        arguments="\n".join(f"    {argument}," for argument in arguments),
        settings="\n".join(f"        {setting}," for setting in settings),
        calls="\n".join(calls),
    )


def verl(contents: Contents) -> str:
    train, validation = contents.loaded
    return _command(
        "python -m verl.trainer.main_ppo",
        f"data.train_files=\"'$PWD/{contents.files[train]}'\"",
        f"data.val_files=\"'$PWD/{contents.files[validation]}'\"",
        f"data.max_prompt_length={contents.lengths.prompt}",
        f"data.max_response_length={contents.response}",
        f"data.train_batch_size={contents.batch}",
        "reward.custom_reward_function.path=\"'$PWD/reward.py'\"",
        "algorithm.adv_estimator=grpo",
        f"actor_rollout_ref.model.path={contents.shell_model}",
        f"actor_rollout_ref.actor.ppo_mini_batch_size={contents.batch}",
        "actor_rollout_ref.actor.ppo_micro_batch_size_per_gpu=1",
        "actor_rollout_ref.rollout.name=vllm",
        f"actor_rollout_ref.rollout.n={_ROLLOUTS}",
        "actor_rollout_ref.rollout.tensor_model_parallel_size=1",
        "actor_rollout_ref.rollout.log_prob_micro_batch_size_per_gpu=1",
        *_verl_tools(contents.lengths.zooms),
        "trainer.total_epochs=1",
        *_schedule(contents, "trainer.test_freq"),
    )


def _verl_tools(zooms: int) -> list[str]:
    settings = [
        "agent.default_agent_loop=tool_agent",
        "multi_turn.enable=true",
        "multi_turn.tool_config_path=\"'$PWD/tools.yaml'\"",
        f"multi_turn.max_assistant_turns={zooms + 2}",
    ]
    return [f"actor_rollout_ref.rollout.{setting}" for setting in settings if zooms]


def easyr1(contents: Contents) -> str:
    (train, validation), lengths = contents.loaded, contents.lengths
    command = _command(
        "python -m verl.trainer.main",
        f'data.train_files="$PWD/{train}"',
        f'data.val_files="$PWD/{validation}"',
        "data.prompt_key=problem",
        "data.format_prompt=null",
        f"data.max_prompt_length={lengths.prompt}",
        f"data.max_response_length={contents.response}",
        f"data.min_pixels={lengths.min_pixels}",
        f"data.max_pixels={lengths.max_pixels}",
        f"data.rollout_batch_size={contents.batch}",
        'worker.reward.reward_function="$PWD/reward.py:compute_score"',
        f"worker.actor.model.model_path={contents.shell_model}",
        f"worker.actor.global_batch_size={contents.batch}",
        "worker.actor.micro_batch_size_per_device_for_update=1",
        "worker.actor.micro_batch_size_per_device_for_experience=1",
        f"worker.rollout.n={_ROLLOUTS}",
        "worker.rollout.tensor_parallel_size=1",
        f"worker.rollout.max_num_batched_tokens={max(8192, lengths.prompt + contents.response)}",
        "trainer.total_epochs=1",
        *_schedule(contents, "trainer.val_freq"),
    )
    return f"{command}\n\nEasyR1 reads every file in a split's folder, so keep your own elsewhere."


def _schedule(contents: Contents, frequency: str) -> list[str]:
    """The settings that verl and EasyR1 share, but for the name of one."""
    common = ["trainer.n_gpus_per_node=1", "trainer.logger='[console]'", "trainer.save_freq=50"]
    if not contents.trains:
        return [*common, "trainer.val_only=true"]
    return [*common, f"{frequency}=50" if contents.held_out else "trainer.val_before_train=false"]


def llamafactory(contents: Contents) -> str:
    training = ["--do_train", "--dataset graticule_train"]
    evaluation = ["--do_eval", f"--eval_dataset graticule_{contents.held_out}"]
    return _command(
        "llamafactory-cli train",
        "--stage sft",
        f"--model_name_or_path {contents.shell_model}",
        f"--template {'qwen3_vl_nothink' if contents.lengths.zooms else 'qwen2_vl'}",
        "--dataset_dir .",
        *(training if contents.trains else ()),
        *(evaluation if contents.held_out else ()),
        f"--cutoff_len {contents.lengths.chat}",
        f"--image_max_pixels {max(contents.lengths.max_pixels, 32 * 32)}",  # its image_min_pixels
        "--per_device_train_batch_size 1",
        "--per_device_eval_batch_size 1",
        "--num_train_epochs 1",
        "--output_dir checkpoints",
    )


def _command(*words: str) -> str:
    return "```sh\n" + " \\\n  ".join(words) + "\n```"


def coco(split: str) -> str:
    return f"""Each split has its pictures in a folder, and their named parts in `annotations/`.
Run this from this folder. It scores the truth against itself; put your own results in its place.

```python
import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

truth = COCO("annotations/instances_{split}.json")
for kind, field in {{"bbox": "bbox", "segm": "segmentation", "keypoints": "keypoints"}}.items():
    results = [
        {{key: part[key] for key in ("image_id", "category_id")}}
        | {{field: truth.annToRLE(part) if kind == "segm" else part[field], "score": 1}}
        for part in truth.anns.values()
    ]
    judge = COCOeval(truth, truth.loadRes(results), kind)
    judge.params.kpt_oks_sigmas = np.array(truth.dataset["info"]["kpt_oks_sigmas"])
    judge.evaluate()
    judge.accumulate()
    judge.summarize()
```

COCOeval counts at most 100 results of a category in a picture, and 20 for keypoints."""
