"""Prints the tokens of each chat in an SFT export's train split, as TRL's collator makes them."""

import json
import os

from datasets import load_dataset
from transformers import AutoProcessor
from trl.trainer.sft_trainer import DataCollatorForVisionLanguageModeling

collate = DataCollatorForVisionLanguageModeling(AutoProcessor.from_pretrained(os.environ["MODEL"]))
rows = load_dataset("parquet", data_dir="train", split="train")
print(json.dumps([collate([row])["input_ids"].shape[1] for row in rows]))
