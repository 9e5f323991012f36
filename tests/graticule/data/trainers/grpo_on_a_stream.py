"""Three steps of GRPO on a stream whose level changes. Prints what the reward was given."""

import json
import os

from transformers import TrainerCallback
from trl import GRPOConfig, GRPOTrainer

import graticule

small = {"max_pixels": 50_000, "allow_illegible": True}
stream = graticule.stream(["read_instrument", "expression_from_rows"], level=1, **small)
levels = []


def reward(**columns):
    levels.append(columns["level"])
    return graticule.trl_reward(**columns)


class Harder(TrainerCallback):
    def on_step_end(self, *arguments, **more):
        stream.level = 2


settings = {"max_steps": 3, "num_generations": 2, "per_device_train_batch_size": 4}
GRPOTrainer(
    model=os.environ["MODEL"],
    reward_funcs=reward,
    train_dataset=stream.take(1_000_000).to_hugging_face(),
    callbacks=[Harder()],
    args=GRPOConfig("checkpoints", max_completion_length=8, use_cpu=True, bf16=False, **settings),
).train()
print(json.dumps(levels))
