"""Warms a small vision-language model up on worked solutions, then trains it with GRPO.

    pip install '.[eval]' torch trl peft datasets num2words
    python examples/train_and_compare.py trial

It measures held-out accuracy before and after, on trained and untrained tasks, and with blank
pictures. The defaults suit a CPU. Stop it at any time: the same command resumes it.
"""

import argparse
import hashlib
import json
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import AutoModelForImageTextToText, AutoProcessor
from transformers.modeling_outputs import BaseModelOutputWithPooling
from transformers.trainer_utils import get_last_checkpoint
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

import graticule

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
TASKS = {
    "trained": ["bar_chart__value", "number_line__point_value"],
    "untrained": ["line_chart__value", "pie_chart__share"],
}
ASKING = {"max_pixels": 262_144, "reply_format": "tags"}  # SmolVLM sees 512 by 512 pixels
LONGEST_REPLY, ROLLOUTS = 64, 4
GPU = torch.cuda.is_available()


@cache
def processor() -> Any:
    return AutoProcessor.from_pretrained(MODEL, do_image_splitting=False, padding_side="left")


def load(adapter: Path | None, cached: Path) -> Any:
    model = AutoModelForImageTextToText.from_pretrained(MODEL, dtype="bfloat16")
    see_each_picture_once(model.model, cached)
    if adapter:
        model = PeftModel.from_pretrained(model, adapter, is_trainable=True)
    return model.to("cuda" if GPU else "cpu")


def see_each_picture_once(model: Any, folder: Path) -> None:
    """The vision tower is frozen and costs most, and a problem's rollouts share one picture."""
    encode = model.get_image_features
    folder.mkdir(parents=True, exist_ok=True)

    @torch.no_grad()
    def features(pixel_values: Any, pixel_attention_mask: Any, **_: Any) -> Any:
        found = []
        for pixels, mask in zip(pixel_values.split(1), pixel_attention_mask.split(1), strict=True):
            file = folder / hashlib.sha256(pixels.bfloat16().float().cpu().numpy()).hexdigest()
            if not file.exists():
                torch.save(encode(pixels, mask).pooler_output[0], draft := folder / "draft")
                draft.replace(file)
            found.append(torch.load(file, map_location=pixels.device))
        return BaseModelOutputWithPooling(pooler_output=found)

    model.get_image_features = features


def train(trainer: Any) -> None:
    folder = Path(trainer.args.output_dir)
    trainer.train(resume_from_checkpoint=get_last_checkpoint(folder))
    trainer.save_state()
    trainer.save_model(folder / "adapter")


def settings(folder: Path, steps: int, learning_rate: float) -> dict[str, Any]:
    return {
        "output_dir": str(folder),
        "max_steps": steps,
        "learning_rate": learning_rate,
        "per_device_train_batch_size": ROLLOUTS,
        "use_cpu": not GPU,
        "gradient_checkpointing": False,
        "logging_steps": 1,
        "save_steps": 5,
        "save_total_limit": 1,
        "disable_tqdm": True,
        "report_to": "none",
    }


def warm_up(folder: Path, steps: int) -> None:
    upper_half = LoraConfig(r=16, lora_alpha=32, target_modules=r".*text.*\.(1[5-9]|2\d)\..*_proj")
    rows = graticule.stream(TASKS["trained"], level=1, seed=1, **ASKING).take(steps * ROLLOUTS)
    trainer = SFTTrainer(
        get_peft_model(load(None, folder / "features"), upper_half),
        SFTConfig(**settings(folder / "warmed", steps, 6e-4), warmup_steps=3),
        train_dataset=rows.to_hugging_face("completion"),
        processing_class=processor(),
    )
    train(trainer)


def reinforce(folder: Path, steps: int) -> None:
    rows = graticule.stream(TASKS["trained"], level=[1, 2, 3], curriculum=True, **ASKING)
    curriculum = graticule.CurriculumCallback(rows)
    config = GRPOConfig(
        **settings(folder / "trained", steps, 1e-4),
        num_generations=ROLLOUTS,
        gradient_accumulation_steps=2,
        max_completion_length=LONGEST_REPLY,
    )
    trainer = GRPOTrainer(
        load(folder / "warmed/adapter", folder / "features"),
        curriculum.reward,
        config,
        train_dataset=rows.take(100_000).to_hugging_face(),
        processing_class=processor(),
        callbacks=[curriculum],
    )
    train(trainer)


def measure(folder: Path, stage: str, each_task: int, *, blank: bool = False) -> None:
    @cache
    def model() -> Any:
        adapter = None if stage == "before" else folder / stage / "adapter"
        loaded = load(adapter, folder / "features")
        return (loaded.merge_and_unload() if adapter else loaded).eval()

    def ask(conversations: list[Any]) -> list[str]:
        inputs = processor().apply_chat_template(
            conversations,
            add_generation_prompt=True,
            tokenize=True,
            return_dict=True,
            return_tensors="pt",
            processor_kwargs={"padding": True},
        )
        tokens = model().generate(**inputs.to(model().device), max_new_tokens=LONGEST_REPLY)
        replies = tokens[:, inputs["input_ids"].shape[1] :]
        return processor().batch_decode(replies, skip_special_tokens=True)

    for group, tasks in TASKS.items():
        name = "-".join([stage, *(["blank"] if blank else []), "on", group])
        figures = graticule.evaluate(
            tasks,
            model=stage,
            ask=ask,
            blank=blank,
            count=each_task * len(tasks),
            concurrency=16,
            level=1,
            output=folder / "runs" / name,
            **ASKING,
        )
        print(name, json.dumps(figures["overall"]["accuracy"]), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--warm-steps", type=int, default=90, help="of 4 worked solutions")
    parser.add_argument("--grpo-steps", type=int, default=60, help="of 2 problems, 4 rollouts each")
    parser.add_argument("--test", type=int, default=48, help="held-out problems of each task")
    given = parser.parse_args()
    folder = given.folder
    if not (folder / "warmed/adapter").exists():
        warm_up(folder, given.warm_steps)
    measure(folder, "warmed", given.test)
    if not (folder / "trained/adapter").exists():
        reinforce(folder, given.grpo_steps)
    measure(folder, "trained", given.test)
    measure(folder, "trained", given.test, blank=True)
    measure(folder, "before", given.test)
    log = json.loads((folder / "trained/trainer_state.json").read_text())["log_history"]
    rewards = [step["reward"] for step in log if "reward" in step]
    thirds = (rewards[i * len(rewards) // 3 : (i + 1) * len(rewards) // 3] for i in range(3))
    print("GRPO's mean reward, by thirds:", *(f"{fmean(third):.3f}" for third in thirds if third))
    print(
        f"Next: graticule compare {folder}/runs/before-on-trained {folder}/runs/trained-on-trained"
    )


if __name__ == "__main__":
    main()
