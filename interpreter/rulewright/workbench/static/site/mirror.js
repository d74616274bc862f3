// A worker's own copy of the files, in Python's file system, and what a job has done to it.

const namesIn = (FS, folder) => FS.readdir(folder).filter((name) => name !== "." && name !== "..");

export function filesUnder(FS, folder, prefix = "") {
  return namesIn(FS, folder).flatMap((name) => {
    const status = FS.stat(`${folder}/${name}`);
    return FS.isDir(status.mode) ? filesUnder(FS, `${folder}/${name}`, `${prefix}${name}/`) : [[prefix + name, status]];
  });
}

export function writeFile(FS, path, content) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, content);
}

export class Mirror {
  #marks = new Map();

  constructor(FS, root) {
    Object.assign(this, { FS, root });
    FS.mkdirTree(root);
    FS.chdir(root);
  }

  take(changes) {
    const { FS, root } = this;
    for (const { name } of changes) if (this.#marks.has(name)) FS.unlink(`${root}/${name}`);
    if (changes.length) this.#prune(root);
    for (const { name, stamp, content } of changes.filter((change) => change.content)) {
      writeFile(FS, `${root}/${name}`, content);
      FS.utime(`${root}/${name}`, stamp, stamp);
    }
    this.#marks = this.#look();
  }

  /** Since the last `take`. */
  changes() {
    const before = this.#marks;
    const now = (this.#marks = this.#look());
    const names = [...new Set([...before.keys(), ...now.keys()])].filter((name) => before.get(name) !== now.get(name));
    return names.map((name) => ({ name, content: now.has(name) ? this.FS.readFile(`${this.root}/${name}`) : undefined }));
  }

  #look() {
    return new Map(filesUnder(this.FS, this.root).map(([name, { ino, mtime, size }]) => [name, `${ino} ${+mtime} ${size}`]));
  }

  /** The store has no folders, so an empty one would be in this worker alone. */
  #prune(folder) {
    const { FS } = this;
    for (const name of namesIn(FS, folder)) if (FS.isDir(FS.stat(`${folder}/${name}`).mode)) this.#prune(`${folder}/${name}`);
    if (folder !== this.root && !namesIn(FS, folder).length) FS.rmdir(folder);
  }
}
