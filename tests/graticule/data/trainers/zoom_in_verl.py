"""Takes the arguments of verl's trainer, and has its agent loop call the tool three times."""

import asyncio
import json
import sys
from types import SimpleNamespace

import hydra
import pyarrow.parquet
from verl.experimental.agent_loop.tool_agent_loop import AgentData, ToolAgentLoop
from verl.experimental.agent_loop.tool_parser import FunctionCall
from verl.tools.tool_registry import initialize_tools_from_config

with hydra.initialize_config_module("verl.trainer.config", version_base=None):
    config = hydra.compose("ppo_trainer", sys.argv[3:])
rollout = config.actor_rollout_ref.rollout
assert rollout.agent.default_agent_loop == "tool_agent"
(tool,) = initialize_tools_from_config(rollout.multi_turn.tool_config_path)
loop = SimpleNamespace(
    tools={tool.name: tool}, max_tool_response_length=rollout.multi_turn.max_tool_response_length
)
row = pyarrow.parquet.read_table(config.data.train_files).to_pylist()[0]
given = row["extra_info"]["tools_kwargs"]
data = AgentData([], [row["images"][0]["bytes"]], None, None, None, {}, "rollout", given)
replies = []
for box in ([9, 9, 1, 1], [0, 0, 200, 100], [0, 0, 200, 100]):
    call = FunctionCall(name=tool.name, arguments=json.dumps({"bbox_2d": box}))
    reply, *_ = asyncio.run(ToolAgentLoop._call_tool(loop, call, given, data))
    replies.append([reply.text, len(reply.image or ())])
print(json.dumps(replies))
