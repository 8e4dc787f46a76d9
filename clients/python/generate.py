"""Writes the messages and services from proto/. With --check, fails if they are out of date."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet

PROTO = Path(__file__).resolve().parents[2] / "proto"
TARGET = Path(__file__).resolve().parent / "src/tidelog/v1"
HEADER = "# Made by generate.py from proto/. Do not edit."


def messages(files: list[FileDescriptorProto]) -> list[str]:
    """Every message, enum and enum value under one name, and the reasons of refusals as a type."""
    lines, exported = ["from typing import Literal", ""], ["Reason"]
    for file in files:
        names = [message.name for message in file.message_type]
        for enum in file.enum_type:
            names += [enum.name, *(value.name for value in enum.value)]
        lines += [f"from .{Path(file.name).stem}_pb2 import {name}" for name in names]
        exported += names
    (reasons,) = (enum for file in files for enum in file.enum_type if enum.name == "ErrorReason")
    lines += ["", "Reason = Literal["]
    lines += [f'    "{value.name.removeprefix("ERROR_REASON_")}",' for value in reasons.value[1:]]
    return [*lines, "]", "", "__all__ = [", *(f'    "{name}",' for name in exported), "]"]


def services(files: list[FileDescriptorProto]) -> list[str]:
    lines = ["from .. import v1", "from ..service import Form, Service, Stream, Unary"]
    for service in (service for file in files for service in file.service):
        lines += ["", "", f"class {service.name}(Service[Form]):"]
        # `Play` is the socket's job.
        for method in (it for it in service.method if not it.client_streaming):
            name = re.sub(r"\B([A-Z])", r"_\1", method.name).lower()
            kind = "Stream" if method.server_streaming else "Unary"
            types = f"{method.input_type}, {method.output_type}".replace(".tidelog.", "")
            lines.append(f'    {name} = {kind}("{service.name}/{method.name}", {types})')
    return lines


def generate() -> dict[str, str]:
    with tempfile.TemporaryDirectory() as out:
        sources = sorted(PROTO.glob("tidelog/v1/*.proto"))
        flags = [f"--python_out={out}", f"--pyi_out={out}", f"--descriptor_set_out={out}/api"]
        protoc = [sys.executable, "-m", "grpc_tools.protoc", f"--proto_path={PROTO}"]
        subprocess.run([*protoc, *flags, *sources], check=True)
        files = list(FileDescriptorSet.FromString(Path(out, "api").read_bytes()).file)
        made = {path.name: path.read_text() for path in Path(out).glob("tidelog/v1/*")}
    for name, lines in {"__init__.py": messages(files), "services.py": services(files)}.items():
        made[name] = "\n".join([HEADER, "", *lines, ""])
    return made


def main() -> None:
    made = generate()
    committed = {path.name: path.read_text() for path in TARGET.glob("*.py*")}
    if sys.argv[1:] == ["--check"]:
        if made != committed:
            sys.exit("src/tidelog/v1 is out of date. Run `.venv/bin/python generate.py`.")
        return
    for name in committed:
        (TARGET / name).unlink()
    for name, text in made.items():
        (TARGET / name).write_text(text)


if __name__ == "__main__":
    main()
