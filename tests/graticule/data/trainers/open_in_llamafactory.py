"""Takes the arguments of `llamafactory-cli train`, and prints the rows that it would learn."""

import json
import sys

from llamafactory.data import get_dataset, get_template_and_fix_tokenizer
from llamafactory.hparams import get_train_args
from llamafactory.model import load_tokenizer

assert sys.argv.pop(1) == "train"
model, data, training, *_ = get_train_args()
parts = load_tokenizer(model)
template = get_template_and_fix_tokenizer(parts["tokenizer"], data)
splits = get_dataset(template, model, data, training, "sft", **parts)
decoded = {
    name: [parts["tokenizer"].decode(row["input_ids"]) for row in rows]
    for name, rows in splits.items()
}
print(json.dumps(decoded))
