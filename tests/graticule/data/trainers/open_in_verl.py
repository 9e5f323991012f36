"""Takes the arguments of verl's trainer, and does what it does short of starting Ray."""

import json
import sys

import hydra
from verl.trainer.ppo.reward import get_custom_reward_fn
from verl.trainer.ppo.utils import create_rl_dataset, need_critic, need_reference_policy
from verl.utils import hf_processor, hf_tokenizer
from verl.utils.config import validate_config

assert sys.argv[1:3] == ["-m", "verl.trainer.main_ppo"]
with hydra.initialize_config_module("verl.trainer.config", version_base=None):
    config = hydra.compose("ppo_trainer", [*sys.argv[3:], "data.filter_overlong_prompts=true"])
validate_config(config, need_reference_policy(config), need_critic(config))
model, reward = config.actor_rollout_ref.model.path, get_custom_reward_fn(config)
found = {}
for name in ("train_files", "val_files"):
    rows = create_rl_dataset(
        config.data[name], config.data, hf_tokenizer(model), hf_processor(model)
    )
    found[name] = [
        row["extra_info"]
        | reward(
            data_source=row["data_source"],
            solution_str="no idea",
            ground_truth=row["reward_model"]["ground_truth"],
            extra_info=row["extra_info"],
        )
        for row in map(rows.__getitem__, range(len(rows)))
    ]
print(json.dumps(found))
