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
  async filesIn(folder: FileSystemDirectoryEntry, prefix: string): Promise<NamedBytes[]> {
    this.count(folder.name, 0);
    const files: NamedBytes[] = [];
    for (const entry of await entriesOf(folder)) {
      if (isFolder(entry)) {
        files.push(...(await this.filesIn(entry, `${prefix}${entry.name}/`)));
      } else {
        const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
        files.push(await this.file(file, prefix + entry.name));
      }
    }
    return files;
  }
}

function isFolder(entry: FileSystemEntry | null): entry is FileSystemDirectoryEntry {
  return entry?.isDirectory === true;
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  while (entries.length <= MOST_FILES) {
    const more = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (more.length === 0) {
      break;
    }
    entries.push(...more);
  }
  return entries.sort((one, other) => one.name.localeCompare(other.name));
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
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const reader = new Reader();
  const given: Given = { files: [], folders: [] };
  for (const { entry, file } of items) {
    if (isFolder(entry)) {
      given.folders.push({ name: entry.name, files: await reader.filesIn(entry, "") });
    } else if (file) {
      given.files.push(await reader.file(file));
    }
  }
  return given;
}
