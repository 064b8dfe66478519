import re
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import pytest


@pytest.fixture(scope="module")
def graph():
    """It has the imports inside functions too."""
    return grimp.build_graph("dubeditor", include_external_packages=True, cache_dir=None)


def name_of(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def test_no_module_depends_on_itself(graph):
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    TopologicalSorter(imports).prepare()  # its CycleError names the modules


def test_the_dependencies_are_what_is_imported(graph):
    pyproject = Path(__file__).parents[1] / "pyproject.toml"
    project = tomllib.loads(pyproject.read_text(encoding="utf-8"))["project"]
    declared = {*map(name_of, project["dependencies"] + project["optional-dependencies"]["phrase"])}
    imported = {module.partition(".")[0] for module in graph.modules}
    installed = packages_distributions()
    providers = {
        package: {*map(name_of, installed.get(package, ()))} & declared
        for package in imported - sys.stdlib_module_names - {"dubeditor"}
    }
    assert [package for package, names in providers.items() if not names] == []
    assert declared == set().union(*providers.values())
