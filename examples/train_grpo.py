"""A few steps of TRL's GRPO on the CPU, with a small real model, our data and our reward.

    pip install torch torchvision trl peft num2words
    graticule generate expression_from_rows -n 8 --max-pixels 262144 -o tables
    graticule export tables --to trl -o tables-trl
    python examples/train_grpo.py tables-trl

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
    with tempfile.TemporaryDirectory() as scratch:
        trainer = GRPOTrainer(
            model=AutoModelForImageTextToText.from_pretrained(MODEL, dtype="float32"),
            processing_class=AutoProcessor.from_pretrained(
                MODEL, do_image_splitting=False, padding_side="left"
            ),
            reward_funcs=graticule.trl_reward,
            train_dataset=load_dataset(sys.argv[1], split="train"),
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
