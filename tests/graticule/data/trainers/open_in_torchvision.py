"""Prints the area of each mask of a COCO export, as torchvision and as DETR read it."""

import json

from torchvision import datasets
from transformers import DetrImageProcessor

plain = datasets.CocoDetection("train", "annotations/instances_train.json")
wrapped = datasets.wrap_dataset_for_transforms_v2(plain, target_keys=["boxes", "masks"])
found = {"torchvision": [], "detr": []}
for index, number in enumerate(plain.ids):
    image, parts = plain[index]
    found["torchvision"] += wrapped[index][1]["masks"].sum((1, 2)).tolist()
    labels = DetrImageProcessor(do_resize=False, do_pad=False)(
        images=image,
        annotations={"image_id": number, "annotations": parts},
        return_segmentation_masks=True,
        return_tensors="pt",
    )["labels"]
    found["detr"] += labels[0]["masks"].sum((1, 2)).tolist()
print(json.dumps(found))
