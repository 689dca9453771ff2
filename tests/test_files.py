import pytest

from clew import InputError, files


def test_a_failed_write_leaves_the_old_file(write, tmp_path):
    path = write("kept.txt", "old")

    def fail():
        with files.writing(path) as stream:
            stream.write(b"half")
            raise OSError(28, "No space left on device")

    with pytest.raises(InputError, match="cannot be written: no space left"):
        fail()
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_read_is_bounded(write):
    assert files.read_bytes(write("a", "12345"), 5) == b"12345"
    with pytest.raises(InputError, match="larger than the limit"):
        files.read_bytes(write("a", "123456"), 5)
