"""Saves a Qwen2.5-VL with tiny random weights: tiny_model.py TOKENIZER FOLDER.

Its picture processor is the real one, so a picture takes as many tokens as in the real model.
"""

import sys

import transformers as hf

TEMPLATE = (
    "{% for turn in messages %}<|im_start|>{{ turn.role }}\n"
    "{% if turn.content is string %}{{ turn.content }}{% else %}{% for part in turn.content %}"
    "{{ '<|vision_start|><|image_pad|><|vision_end|>' if part.type == 'image' else part.text }}"
    "{% endfor %}{% endif %}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
MARKS = {
    "image_token_id": "<|image_pad|>",
    "video_token_id": "<|video_pad|>",
    "vision_start_token_id": "<|vision_start|>",
    "vision_end_token_id": "<|vision_end|>",
}

source, folder = sys.argv[1:]
tokenizer = hf.PreTrainedTokenizerFast(
    tokenizer_file=f"{source}/tokenizer.json", eos_token="<|im_end|>", pad_token="<|endoftext|>"
)
tokenizer.add_tokens([*MARKS.values()], special_tokens=True)
pictures = hf.Qwen2VLImageProcessor(size={"shortest_edge": 3136, "longest_edge": 12845056})
hf.Qwen2_5_VLProcessor(
    pictures, tokenizer, hf.Qwen2VLVideoProcessor(), chat_template=TEMPLATE
).save_pretrained(folder)
text = {
    "vocab_size": len(tokenizer),
    "hidden_size": 16,
    "intermediate_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 1,
    "num_key_value_heads": 1,
    "rope_parameters": {"rope_type": "default", "rope_theta": 1e6, "mrope_section": [2, 3, 3]},
    "bos_token_id": None,
    "eos_token_id": tokenizer.eos_token_id,
}
vision = {"depth": 1, "hidden_size": 16, "intermediate_size": 16, "num_heads": 1}
config = hf.Qwen2_5_VLConfig(
    text_config=text,
    tie_word_embeddings=False,
    vision_config=vision | {"out_hidden_size": 16, "fullatt_block_indexes": []},
    **{name: tokenizer.convert_tokens_to_ids(mark) for name, mark in MARKS.items()},
)
hf.set_seed(0)
model = hf.Qwen2_5_VLForConditionalGeneration(config)
# One feature is always on. It ends a reply within a few tokens, and keeps a picture's marks out.
model.get_input_embeddings().weight.data[:, 0] = 1
logits = model.get_output_embeddings().weight.data[:, 0]
logits[tokenizer.eos_token_id] = 2.5
logits[[getattr(config, name) for name in MARKS]] = -10
model.save_pretrained(folder)
