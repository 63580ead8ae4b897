"""What an install gets, checked without building one."""

import re
import tomllib
from fnmatch import fnmatch

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.host.process import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
SETUPTOOLS = PYPROJECT["tool"]["setuptools"]
PACKAGES = {path.parent.name for path in ROOT.glob("*/__init__.py")} - {"tests", "benchmarks", "scripts"}


def test_every_package_and_module_is_shipped_and_checked():
    patterns = SETUPTOOLS["packages"]["find"]["include"]
    folders = {path.parent.relative_to(ROOT) for name in PACKAGES for path in (ROOT / name).rglob("*.py")}
    assert "rules" in PACKAGES
    for folder in folders:
        assert any(fnmatch(".".join(folder.parts), pattern) for pattern in patterns), folder
    assert set(SETUPTOOLS["py-modules"]) == {path.stem for path in ROOT.glob("*.py")}
    assert set(PYPROJECT["tool"]["importlinter"]["root_packages"]) == PACKAGES
    assert set(PYPROJECT["tool"]["mypy"]["files"]) >= PACKAGES


def test_every_data_file_is_shipped():
    shipped = {
        path
        for package, patterns in SETUPTOOLS["package-data"].items()
        for pattern in patterns
        for path in ROOT.joinpath(*package.split(".")).glob(pattern)
    }
    files = (path for name in PACKAGES for path in (ROOT / name).rglob("[!.]*") if path.is_file())
    data = {path for path in files if path.suffix != ".py" and "__pycache__" not in path.parts}
    assert data and data <= shipped


def test_every_requirement_is_pinned_to_a_version_that_it_allows():
    lines = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if not line.startswith("#")]
    pins = dict(re.fullmatch(r"([\w.-]+)==([\w.]+)", line).groups() for line in lines)
    pins = {canonicalize_name(name): version for name, version in pins.items()}
    project = PYPROJECT["project"]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for requirement in map(Requirement, group):
            if requirement.name != project["name"]:
                assert pins[canonicalize_name(requirement.name)] in requirement.specifier, requirement
