import pytest
import torch

from dubeditor.engines.neural.pickled import read_pickled
from dubeditor.errors import FileError

TABLE = torch.arange(24.0).view(4, 6)
CONTENT = {
    "model": {"table": TABLE, "tied": TABLE, "corner": TABLE[1:, 2:].T, "half": TABLE.half()},
    "empty": torch.zeros(0),
    "steps": torch.nn.Parameter(torch.tensor(7), requires_grad=False),
}
either_format = pytest.mark.parametrize("zipped", [True, False])


def saved(folder, content, zipped):
    torch.save(content, path := folder / "weights.bin", _use_new_zipfile_serialization=zipped)
    return path


@either_format
def test_views_and_number_formats_come_back(tmp_path, zipped):
    torch.testing.assert_close(read_pickled(saved(tmp_path, CONTENT, zipped)), CONTENT)


@either_format
def test_a_file_cut_off_anywhere_is_named(tmp_path, zipped):
    path = saved(tmp_path, CONTENT, zipped)
    data = path.read_bytes()
    for length in range(0, len(data), 7):
        path.write_bytes(data[:length])
        with pytest.raises(FileError, match="damaged or incomplete"):
            read_pickled(path)


@either_format
def test_code_is_named_and_not_run(tmp_path, zipped):
    class Call:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    with pytest.raises(FileError, match=r"more than weights and settings \(\w*\.?open\)"):
        read_pickled(saved(tmp_path, {"weight": Call()}, zipped))
    assert not (tmp_path / "ran").exists()
