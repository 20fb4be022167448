import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent


def test_setup_passes_over_a_python_that_has_no_onnxruntime(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (programs := tmp_path / "bin").mkdir()
    (programs / "dirname").symlink_to(shutil.which("dirname"))
    for name, minor in (("python3", 15), ("python3.12", 12)):
        (programs / name).write_text(
            f'#!/bin/sh\n[ "$1" = -c ] && exec {sys.executable} -c "import sys; sys.version_info = (3, {minor}); $2"\n'
            f"echo {name}; exit 1\n"
        )
        (programs / name).chmod(0o755)
    done = subprocess.run([tmp_path / "scripts" / "setup"], env={"PATH": str(programs)}, capture_output=True)
    assert done.stdout == b"python3.12\n"


def test_the_stated_bounds_can_read_bfloat16_weights():
    stated = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    bounds = {each.name: each.specifier for each in map(Requirement, stated)}
    assert "1.18.0" not in bounds["onnx"] and "0.4.4" not in bounds["safetensors"]
