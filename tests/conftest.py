import pytest
from click.testing import CliRunner

from annlab.cli import main
from annlab.site.build import build


@pytest.fixture(scope="session")
def site():
    """The built book. `make test` has built it already, so this only finds it fresh."""
    return build()


@pytest.fixture(scope="session")
def published(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    result = CliRunner().invoke(main, ["build", "--out", str(folder), "--pdf", "--slides"])
    assert result.exit_code == 0, (result.output, result.exception)
    return folder


@pytest.fixture(scope="session")
def torch():
    """PyTorch. Where it is not installed, only the tests that ask for it are skipped."""
    return pytest.importorskip("torch")
