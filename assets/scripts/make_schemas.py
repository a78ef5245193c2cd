"""Writes the JSON Schemas from the models that load the files: `uv run assets/scripts/make_schemas.py`."""

import json
from functools import partial

from output import run
from pydantic.json_schema import GenerateJsonSchema

from game.content.campaigns.campaign import Campaign
from game.content.files.key_descriptions import key_descriptions
from game.content.levels.level import Level
from game.content.rules.ruleset import SECTIONS, AssetRulesFile
from game.ui.input.bindings import ControlsFile

MODELS = {
    "level.json": Level,
    "rules.json": AssetRulesFile,
    "controls.json": ControlsFile,
    "campaign.json": Campaign,
}


class ForToml(GenerateJsonSchema):
    """TOML has no null, and its editors know draft 7."""

    def model_schema(self, schema):
        made = super().model_schema(schema)
        for key, text in key_descriptions(schema["cls"]).items():
            made["properties"][key]["description"] = text
        return made

    def nullable_schema(self, schema):
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema):
        made = super().default_schema(schema)
        default = made.get("default")
        return {
            key: value
            for key, value in made.items()
            if key != "default" or isinstance(default, str | int | float)
        }

    def field_title_should_be_set(self, schema):
        return False

    def tagged_union_schema(self, schema):
        return {"anyOf": [self.generate_inner(choice) for choice in schema["choices"].values()]}


def generate(model):
    made = model.model_json_schema(ref_template="#/definitions/{model}", schema_generator=ForToml)
    return made, made.pop("$defs", {})


def schema_text(model):
    schema, definitions = generate(model)
    for section in SECTIONS.keys() & schema["properties"].keys():
        table, parts = generate(SECTIONS[section])
        # Any key may come from a base, or from the table that this one changes.
        for name, part in (parts | {SECTIONS[section].__name__: table}).items():
            definitions[name] = {key: value for key, value in part.items() if key != "required"}
        reference = f"#/definitions/{SECTIONS[section].__name__}"
        schema["properties"][section]["additionalProperties"] = {"$ref": reference}
    definitions = dict(sorted(definitions.items()))
    whole = {"$schema": "http://json-schema.org/draft-07/schema#", **schema, "definitions": definitions}
    return json.dumps(whole, indent=1) + "\n"


def schema_file(name):
    return {name: schema_text(MODELS[name]).encode()}


if __name__ == "__main__":
    run("schemas", {name.removesuffix(".json"): partial(schema_file, name) for name in MODELS})
