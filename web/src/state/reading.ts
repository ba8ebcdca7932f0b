// The bytes of what the user has dropped or chosen.

import { pageError, Refusal } from "../api/refusal";
import type { Given, NamedBytes } from "../api/types";

/** A worker holds several copies of a file, in at most 4 GiB. This is also the limit for flux. */
const MOST_MEBIBYTES = 512;
const MOST_FILES = 2000;

/** Counts the files and bytes of one drop or choice, and refuses to read beyond the limits. */
class Reader {
  #bytes = 0;
  #entries = 0;

  count(name: string, size: number): void {
    this.#bytes += size;
    this.#entries += 1;
    if (this.#bytes > MOST_MEBIBYTES * 2 ** 20 || this.#entries > MOST_FILES) {
      const cause = `this page reads at most ${MOST_MEBIBYTES} MiB and ${MOST_FILES} files at one go`;
      throw new Refusal([pageError("past_limit", name, cause, "give the game’s own disk, or use the command `wych`")]);
    }
  }

  async file(file: File, name = file.name): Promise<NamedBytes> {
    this.count(name, file.size);
    const buffer = await file.arrayBuffer().catch((why) => {
      throw new Refusal([pageError("file", name, `it cannot be read (${why})`, "check that it is still there")]);
    });
    return { name, bytes: new Uint8Array(buffer) };
  }

  /** Every file under a folder, each named by its path starting from `prefix`. */
  async filesIn(folder: Folder, prefix: string): Promise<NamedBytes[]> {
    this.count(folder.name, 0);
    const files: NamedBytes[] = [];
    for await (const child of folder.children) {
      if (child instanceof File) {
        files.push(await this.file(child, prefix + child.name));
      } else {
        files.push(...(await this.filesIn(child, `${prefix}${child.name}/`)));
      }
    }
    return files.sort((one, other) => one.name.localeCompare(other.name));
  }
}

interface Folder {
  name: string;
  children: AsyncIterable<File | Folder>;
}

async function* childrenOfHandle(folder: FileSystemDirectoryHandle): Folder["children"] {
  for await (const child of folder.values()) {
    yield child.kind === "file" ? await child.getFile() : { name: child.name, children: childrenOfHandle(child) };
  }
}

async function* childrenOfEntry(folder: FileSystemDirectoryEntry): Folder["children"] {
  const reader = folder.createReader();
  const next = () => new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
  for (let some = await next(); some.length > 0; some = await next()) {
    for (const child of some) {
      yield isFolder(child)
        ? { name: child.name, children: childrenOfEntry(child) }
        : await new Promise<File>((done, fail) => (child as FileSystemFileEntry).file(done, fail));
    }
  }
}

function isFolder(entry: FileSystemEntry | null): entry is FileSystemDirectoryEntry {
  return entry?.isDirectory === true;
}

type Item = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemDirectoryHandle | null> };

/** Chromium cannot read a folder's entries in a page from `file://`, and the other browsers give no handles. */
async function contentOf(item: Item): Promise<File | Folder | null> {
  const entry = item.webkitGetAsEntry();
  if (!isFolder(entry)) {
    return item.getAsFile();
  }
  const handle = await item.getAsFileSystemHandle?.();
  return { name: entry.name, children: handle ? childrenOfHandle(handle) : childrenOfEntry(entry) };
}

export function readFile(file: File): Promise<NamedBytes> {
  return new Reader().file(file);
}

/** Reads the files from a file input. If a folder was chosen, each path starts with the folder's name. */
export async function readChosen(chosen: File[]): Promise<Given> {
  const reader = new Reader();
  const [folderName = ""] = chosen[0]?.webkitRelativePath.split("/") ?? [];
  const files: NamedBytes[] = [];
  for (const file of chosen) {
    files.push(await reader.file(file, folderName ? file.webkitRelativePath.slice(folderName.length + 1) : file.name));
  }
  return folderName ? { files: [], folders: [{ name: folderName, files }] } : { files, folders: [] };
}

export async function readDropped(transfer: DataTransfer): Promise<Given> {
  // A drop's items last only until its event returns, so they are all taken before anything is awaited.
  const contents = await Promise.all([...transfer.items].map(contentOf));
  const reader = new Reader();
  const given: Given = { files: [], folders: [] };
  for (const content of contents) {
    if (content instanceof File) {
      given.files.push(await reader.file(content));
    } else if (content) {
      given.folders.push({ name: content.name, files: await reader.filesIn(content, "") });
    }
  }
  return given;
}
