"""A step of GRPO in which scripted rollouts zoom, then one of SFT on solutions that do."""

import json
import os
from importlib.resources import files

import torch
from transformers import AutoModelForImageTextToText, AutoProcessor
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

import graticule

stream = graticule.stream("bar_chart__value", level=1, zooms=2, panels=4, max_pixels=262_144)
solution = stream.item(0).solution()
call = json.dumps({"name": "image_zoom_in_tool", "arguments": solution["zooms"][0]})
model = AutoModelForImageTextToText.from_pretrained(os.environ["MODEL"])
processor = AutoProcessor.from_pretrained(os.environ["MODEL"], padding_side="left")
processor.chat_template = (files("trl") / "chat_templates/qwen3_vl.jinja").read_text()
pictures, rewards = [], []


def generate(input_ids, image_grid_thw, **more):
    pictures.append(len(image_grid_thw) // len(input_ids))
    text = solution["reply"] if pictures[-1] > 1 else f"<tool_call>\n{call}\n</tool_call>"
    reply = processor.tokenizer(f"{text}<|im_end|>", return_tensors="pt")["input_ids"]
    return torch.cat([input_ids, reply.repeat(len(input_ids), 1)], dim=1)


def reward(**columns):
    rewards.extend(found := graticule.trl_reward(**columns))
    return found


model.generate = generate
settings = {"max_steps": 1, "per_device_train_batch_size": 2, "use_cpu": True, "bf16": False}
GRPOTrainer(
    model,
    reward,
    GRPOConfig("grpo", num_generations=2, max_completion_length=1024, **settings),
    train_dataset=stream.take(1).to_hugging_face(),
    processing_class=processor,
    environment_factory=graticule.ZoomEnvironment,
).train()
warmed = SFTTrainer(
    model,
    SFTConfig("sft", max_length=None, **settings),
    train_dataset=stream.take(2).to_hugging_face("sft"),
    processing_class=processor,
).train()
print(json.dumps({"pictures": pictures, "rewards": rewards, "loss": warmed.training_loss}))
