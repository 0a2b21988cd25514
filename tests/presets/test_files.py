"""The preset files themselves. Nothing here installs or starts an agent."""

import json
import tomllib
from pathlib import Path

import pytest
from presets.scripts import AGENTS, PRESETS, preset
from support.command import cli_json

from proofrange.targets import catalog
from proofrange.targets.agent_file import AgentFile, Install, fill

PAGE = Path(__file__).parents[2] / "docs" / "presets.md"


def test_every_preset_has_a_script_that_drives_the_real_agent():
    assert {path.stem for path in PRESETS.iterdir()} == set(AGENTS)


def test_list_names_and_describes_every_preset():
    listed = {target["name"]: target["description"] for target in cli_json("list")["targets"]}
    assert all(listed[name] == preset(name).description != "" for name in AGENTS)


@pytest.mark.parametrize("name", AGENTS)
def test_a_preset_is_pinned_and_asks_for_its_version(name):
    assert preset(name).install and preset(name).version_args
    assert catalog.choose(f"{name}@pinned").name == name


def test_the_settings_that_presets_write_are_well_formed():
    readers = {".json": json.loads, ".toml": tomllib.loads}
    values = {"model": "llama3.1:8b", "url": "http://127.0.0.1:1"}
    read = [
        readers[Path(path).suffix](fill(text, values))
        for file in map(preset, AGENTS)
        for path, text in (file.files | file.with_model.files).items()
        if Path(path).suffix in readers
    ]
    assert read and all(read)


@pytest.mark.parametrize("name", AGENTS)
def test_the_page_says_what_the_preset_says(name):
    file = preset(name)
    row = next(line for line in PAGE.read_text().splitlines() if line.startswith(f"| `{name}` |"))
    version, package, rules_file, skills_folder = (cell.strip(" `") for cell in row.split("|")[2:6])
    assert version == file.install.version
    assert package == (
        f"pip: `{file.install.pip}" if file.install.pip else f"npm: `{file.install.npm}"
    )
    assert (rules_file, skills_folder) == (file.rules_file or "none", file.skills_folder or "none")


def test_the_page_gives_every_key_of_a_target_file():
    rows = PAGE.read_text().partition("| Key | Holds |")[2].partition("\n\n")[0].splitlines()[2:]
    holds = {row.split("`")[1]: row for row in rows}
    assert set(holds) == set(AgentFile.model_fields)
    assert all(f"`{key}`" in holds["install"] for key in Install.model_fields)


def test_the_pages_example_is_a_target_file(tmp_path):
    example = PAGE.read_text().partition("```yaml\n")[2].partition("```")[0]
    (tmp_path / "example.yaml").write_text(example)
    target = catalog.choose("./example.yaml")
    assert (target.name, target.rules_file) == ("my-agent", "RULES.md")
