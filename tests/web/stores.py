"""The GM's files as another program sees them, wherever the workbench keeps them."""

import shutil

from web.serving import BOOKS


class FilesOnDisk:
    def __init__(self, folder):
        self._folder = folder
        for path in folder.iterdir():
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        shutil.copytree(BOOKS, folder, dirs_exist_ok=True)

    def names(self):
        paths = self._folder.rglob("*")
        return sorted(path.relative_to(self._folder).as_posix() for path in paths if path.is_file())

    def read(self, name):
        return (self._folder / name).read_bytes().decode()

    def write(self, name, content):
        path = self._folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def remove(self, name):
        (self._folder / name).unlink()

    def rename(self, old, new):
        (self._folder / old).rename(self._folder / new)

    def on_disk(self):
        """For reading. What is changed there need not reach the workbench: use `write`."""
        return self._folder
