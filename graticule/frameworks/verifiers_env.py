"""An environment for verifiers 0.4. Its ids are top-level modules that export it."""

import json
import os
import ssl
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from graticule.extras import extra
from graticule.frameworks import selection
from graticule.grading import explain
from graticule.grading.rewards import ground_truth
from graticule.instance.zoom_tool import ZoomTool, from_url

if TYPE_CHECKING:
    import verifiers.v1 as vf
else:
    vf = extra("verifiers.v1", "verifiers", "the verifiers environment")

import openai
from pydantic import field_validator
from verifiers.v1.dialects.chat import message_to_wire

# vf-eval would upload every run, and with it a user's own photographs.
os.environ.setdefault("PRIME_RUNS_MODE", "disabled")


class RubricConfig(vf.TaskConfig):
    strict: bool | None = None
    """An instrument is right within one division, not 5%. By default, where it is generated."""
    marked: bool | None = None
    """Reward only a marked final answer, and no prose. By default, on the train split."""
    annotation_weight: float = 0.5
    """The annotation's share of the reward, where the prompt asks for one."""
    format_weight: float = 0.0
    """The format's share of the reward. At 0 it is only tracked."""

    def keywords(self, *, training: bool = False) -> dict[str, Any]:
        rubric = {k: v for k, v in self if k not in vf.TaskConfig.model_fields}
        return rubric | {"marked": training if self.marked is None else self.marked}


class SpecifiedRubricConfig(RubricConfig):
    strict: bool | None = False
    """An instrument is right within one division, not the specification's 5%."""


class ProblemData(vf.TaskData):
    ground_truth: str
    training: bool = False


class Problem(vf.Task[ProblemData, vf.State, RubricConfig]):
    @property
    def key(self) -> str:
        return str(self.data.id)

    @vf.reward
    async def reward(self, trace: vf.Trace) -> float:
        """The other scores come of the same grading, and are recorded as metrics."""
        record = json.loads(self.data.ground_truth)
        rubric = self.config.keywords(training=self.data.training)
        ending = "length" if trace.is_truncated else None
        graded = explain(trace.last_reply, record, finish_reason=ending, **rubric)
        scores = selection.applicable(graded.scores, record)
        reward = scores.pop("reward")
        trace.record_metrics(scores)
        trace.info["explanation"] = graded.reason
        return reward


class SourceConfig(vf.TasksetConfig):
    task: RubricConfig = RubricConfig()
    count: int | None = None
    """How many to serve. By default 100 generated problems, or all of a folder."""
    split: str | None = None
    """train, validation, test, or all of a dataset. By default the held-out one."""
    seed: int | None = None
    """Of generated problems; 0 by default."""
    level: list[int] | None = None
    """Levels of difficulty, from 1."""
    look: list[str] | None = None
    """Any of clean, print and photo."""
    mode: str | None = None
    """answer_only, or answer_and_annotation."""
    frame: str | None = None
    """The coordinates that an annotation is asked in: pixels, norm1000 or norm1000_yx."""
    max_pixels: int | None = None
    """Draw a picture smaller where it would have more."""
    multiple: int | None = None
    """Pad its sides to a multiple, such as 28 or 32."""
    reply_format: str | None = None
    """How the final answer is asked for: json, boxed or tags."""
    zooms: int | None = None
    """Offer so many calls of the zoom tool."""
    panels: int | None = None
    """With zooms, put each figure among others: so many in all."""

    @field_validator("tasks", "level", "look", "instrument_type", mode="before", check_fields=False)
    @classmethod
    def _listed(cls, value: Any) -> Any:
        """One value, a list, or several with commas as on our own command line."""
        if value is None:
            return None
        values = value if isinstance(value, list | tuple) else [value]
        return [part for entry in values for part in str(entry).split(",")]

    def keywords(self) -> dict[str, Any]:
        return {k: v for k, v in self if k not in vf.TasksetConfig.model_fields}


class TasksConfig(SourceConfig):
    tasks: list[str] | None = None
    """Ids, parts of ids, globs or Python files, each with any =WEIGHT. By default all."""
    params: dict[str, Any] | None = None
    """Pinned parameters, as a JSON object."""
    config: str | None = None
    """A mixture's TOML file, which the other settings override."""
    dataset: str | None = None
    """A generated dataset or a photo set, to serve in place of tasks."""


class InstrumentsConfig(SourceConfig):
    task: SpecifiedRubricConfig = SpecifiedRubricConfig()
    photos: str | None = None
    """A photo set. Without one, instruments are generated in the photo look."""
    instrument_type: list[str] | None = None
    """The types to generate. By default all."""


class _Serving(vf.Taskset):
    def __init__(self, config: SourceConfig, chosen: selection.Selection) -> None:
        super().__init__(config)
        self.chosen = chosen
        # The dashboard of vf-eval hides the log.
        print(f"Graticule serves {chosen.description}.", file=sys.stderr)

    def load(self) -> Iterator[Problem]:
        for record, url in self.chosen:
            selection.score_names(record, self.config.task.keywords())
            picture = vf.ImageUrlContentPart(image_url=vf.ImageUrlSource(url=url))
            # A user's system prompt replaces the task's own, which says how to reply.
            kept = record["system_prompt"] if self.system_prompt is not None else None
            question = vf.TextContentPart(text="\n".join(filter(None, (kept, record["prompt"]))))
            data = ProblemData(
                id=record["instance_id"],
                name=record["task"],
                description=self.chosen.description,
                system_prompt=record["system_prompt"],
                prompt=[vf.UserMessage(content=[picture, question])],
                ground_truth=ground_truth(record),
                training=record.get("split") == "train",
            )
            yield Problem(data, self.config.task)


class Tasks(_Serving, vf.Taskset[Problem, TasksConfig]):
    def __init__(self, config: TasksConfig) -> None:
        super().__init__(config, selection.select(**config.keywords()))


class Instruments(_Serving, vf.Taskset[Problem, InstrumentsConfig]):
    def __init__(self, config: InstrumentsConfig) -> None:
        super().__init__(config, selection.instruments(**config.keywords()))


class Chat(vf.Harness[vf.HarnessConfig]):
    """Asks the model from this process. It has no shell, and no tool but any zoom."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        system, prompt = self.resolve_prompt(data)
        turns = [vf.SystemMessage(content=system)] if system else []
        turns += [vf.UserMessage(content=prompt)] if isinstance(prompt, str) else prompt
        # The endpoint is verifiers' own relay, which adds the sampling and records the reply.
        http = openai.DefaultAsyncHttpxClient(verify=_certificates(), trust_env=False)
        async with openai.AsyncOpenAI(
            base_url=endpoint, api_key=secret, timeout=None, http_client=http
        ) as client:
            messages = more = [message_to_wire(turn) for turn in turns]
            picture = from_url(messages[-1]["content"][0]["image_url"]["url"])
            tool = ZoomTool(data.ground_truth, picture)
            while more:
                body = {"model": ctx.model, "messages": messages, **tool.request_fields()}
                reply: Any = await client.post("/chat/completions", body=body, cast_to=object)
                more = tool.follow_up(reply["choices"][0]["message"]) if tool.limit else []
                messages = messages + more
        if tool.limit:
            trace.record_metric("zooms", tool.calls)
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


@cache
def _certificates() -> ssl.SSLContext:
    """Loading them for each client would cost more than the rest of a rollout."""
    return ssl.create_default_context()


class LocalConfig(vf.EnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())
    """The model under test. It needs no sandbox."""


class LocalEnv(vf.Env[LocalConfig]):
    """Ends with each score's mean: vf-eval's dashboard counts one that does not apply as 0."""

    def __init__(self, config: LocalConfig) -> None:
        super().__init__(config)
        self._sums: dict[str, float] = defaultdict(float)
        self._counts: Counter[str] = Counter()
        self._failed = 0

    async def run(self, task: vf.Task, agents: vf.Agents) -> None:
        await agents.agent.run(task)

    async def finalize(self, task: vf.Task, episode: vf.Episode) -> None:
        self._tally(episode)

    def complete(self, episode: vf.Episode) -> bool:
        """A resumed run asks this of each episode that it has saved."""
        if episode.ok:
            self._tally(episode)
        return bool(episode.ok)

    def _tally(self, episode: vf.Episode) -> None:
        self._failed += sum(not trace.ok for trace in episode.traces)
        for trace in episode.traces:
            if trace.ok:
                for name, value in {"reward": trace.reward, **trace.metrics}.items():
                    self._sums[name] += value
                    self._counts[name] += 1

    async def stop(self) -> None:
        if self._failed:
            print(
                f"\n{self._failed:,} of the rollouts failed, and are in no mean.", file=sys.stderr
            )
        if self._counts:
            print("\nMeans, each over the replies to which it applies:", file=sys.stderr)
        for name, count in self._counts.items():
            print(f"  {name:<20}{self._sums[name] / count:.3f} of {count:,}", file=sys.stderr)
