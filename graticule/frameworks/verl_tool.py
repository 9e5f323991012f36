"""The zoom tool for verl's agent loop. An export with zooms has the file that registers it."""

from typing import Any
from uuid import uuid4
from weakref import WeakKeyDictionary

from verl.tools.base_tool import BaseTool
from verl.tools.schemas import OpenAIFunctionToolSchema, ToolResponse

from graticule.instance.zoom_terms import SCHEMA
from graticule.instance.zoom_tool import ZoomTool


class Zoom(BaseTool):
    """verl makes and releases an instance for each call, so a rollout is known by its data."""

    def __init__(self, config: dict[str, Any], tool_schema: Any = None) -> None:
        super().__init__(config, tool_schema or OpenAIFunctionToolSchema.model_validate(SCHEMA))
        self._made: dict[str, str] = {}  # each instance's ground truth
        self._rollouts = WeakKeyDictionary[Any, ZoomTool]()

    async def create(self, instance_id: str | None = None, **more: Any) -> tuple[str, Any]:
        instance_id = instance_id or str(uuid4())
        self._made[instance_id] = more["create_kwargs"]["ground_truth"]
        return instance_id, ToolResponse()

    async def execute(
        self, instance_id: str, parameters: dict[str, Any], **more: Any
    ) -> tuple[Any, float, dict[str, Any]]:
        rollout = more["agent_data"]
        fresh = ZoomTool(self._made[instance_id], rollout.image_data[0])
        text, image = self._rollouts.setdefault(rollout, fresh)(parameters)
        response = ToolResponse(text=text, image=[image]) if image else ToolResponse(text=text)
        return response, 0.0, {"zoomed": image is not None}

    async def release(self, instance_id: str, **more: Any) -> None:
        del self._made[instance_id]
