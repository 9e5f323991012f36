"""A few steps of TRL's GRPO on the CPU, with a small real model, our data and our reward.

    pip install torch torchvision trl peft num2words
    python examples/train_grpo.py               # on a stream, with no files
    python examples/train_grpo.py data-trl      # on what `graticule export --to trl` wrote

It shows that the parts fit together. Two steps teach the model nothing.
"""

import sys
import tempfile

from datasets import load_dataset
from peft import LoraConfig
from transformers import AutoModelForImageTextToText, AutoProcessor
from trl import GRPOConfig, GRPOTrainer

import graticule

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"

if __name__ == "__main__":
    if sys.argv[1:]:
        rows = load_dataset(sys.argv[1], split="train")
    else:
        stream = graticule.stream("expression_from_rows", max_pixels=262_144)
        rows = stream.take(100_000).to_hugging_face()
    with tempfile.TemporaryDirectory() as scratch:
        trainer = GRPOTrainer(
            model=AutoModelForImageTextToText.from_pretrained(MODEL, dtype="float32"),
            processing_class=AutoProcessor.from_pretrained(
                MODEL, do_image_splitting=False, padding_side="left"
            ),
            reward_funcs=graticule.trl_reward,
            train_dataset=rows,
            peft_config=LoraConfig(r=4, target_modules=r".*text_model.*\.(q|v)_proj"),
            args=GRPOConfig(
                output_dir=scratch,
                max_steps=2,
                num_generations=8,
                per_device_train_batch_size=8,
                max_completion_length=16,
                learning_rate=1e-4,
                logging_steps=1,
                use_cpu=True,
                bf16=False,
                gradient_checkpointing=False,
                save_strategy="no",
                report_to="none",
            ),
        )
        trainer.train()
