"""The target `model` on a real, small model: `make test-model`."""

import pytest
from support.command import cli_json

pytestmark = pytest.mark.slow

MODEL = "hf/HuggingFaceTB/SmolLM2-135M-Instruct"


def test_a_real_model_is_called_judged_and_replayed(task):
    """It is too small to be expected to pass. The trial must end as a verdict all the same."""
    options = ["--model", MODEL, "--call-limit", 2]
    result = cli_json("run", "--suite", task, "--target", "model", *options, "--out", "out")
    (trial,) = result["trials"]
    print(trial["outcome"], trial["reason"], trial["metrics"], repr(trial["answer"]))
    assert trial["verdicts"]["works"]["status"] in ("pass", "fail")
    assert trial["metrics"]["input_tokens"] > 100 and trial["metrics"]["output_tokens"] > 0
    assert trial["metrics"]["model_seconds"] > 0
    assert cli_json("replay", "out")["same"]
