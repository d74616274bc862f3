"""The GM's files as another program sees them, wherever the workbench keeps them."""

import base64
import shutil

from web.hosting import FOLDER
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


class FilesInBrowser:
    """Through a tab of its own, on a file of the site that starts no Python."""

    _OPEN = """async (home) => {
        window.store = await import(`${home}/site/store.js`);
        const { files } = await (await fetch("site.json")).json();
        await (await import(`${home}/site/published.js`)).takePublished(files);
    }"""
    _READ = """async () => (await store.changedSince(new Map())).map(
        ({ name, content }) => [name, btoa(Array.from(content, (byte) => String.fromCharCode(byte)).join(""))]
    )"""
    _WRITE = """async (changes) => {
        const bytes = (text) => Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
        const made = changes.map(([name, text]) => ({ name, content: text === null ? undefined : bytes(text) }));
        while (!(await store.commit(made, await store.allStamps())));
    }"""

    def __init__(self, context, hosted, scratch):
        self._scratch, self._tab = scratch, context.new_page()
        self._tab.goto(f"{hosted.address}/{FOLDER}/blank.html")
        self._tab.evaluate(self._OPEN, f"/{FOLDER}/{next((hosted.top / FOLDER).glob('static-*')).name}")
        paths = [path for path in BOOKS.rglob("*") if path.is_file()]
        self._change({path.relative_to(BOOKS).as_posix(): path.read_bytes() for path in paths})

    def _all(self):
        found = {name: base64.b64decode(text) for name, text in self._tab.evaluate(self._READ)}
        del found[".published.json"]
        return found

    def _change(self, contents):
        encoded = {name: base64.b64encode(one).decode() for name, one in contents.items() if one is not None}
        self._tab.evaluate(self._WRITE, [[name, encoded.get(name)] for name in contents])

    def names(self):
        return sorted(self._all())

    def read(self, name):
        return self._all()[name].decode()

    def write(self, name, content):
        self._change({name: content.encode() if isinstance(content, str) else content})

    def remove(self, name):
        self._change({name: None})

    def rename(self, old, new):
        self._change({new: self._all()[old], old: None})

    def on_disk(self):
        self._scratch.mkdir(exist_ok=True)
        copy = FilesOnDisk(self._scratch)
        for name in copy.names():
            copy.remove(name)
        for name, content in self._all().items():
            copy.write(name, content)
        return self._scratch
