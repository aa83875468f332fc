import { IbidError } from '../errors';
import type { Folder, FolderEntry, LastCheck } from './folder';
import { baseName, directoryOf, segmentsOf } from './paths';

const READ_ATTEMPTS = 5;

/** A `File` cannot be read once another program has edited it, so this one then reads the newer file. */
async function snapshotOf(handle: FileSystemFileHandle): Promise<File> {
  const file = await handle.getFile();
  const persistently = async <T>(read: (blob: Blob) => Promise<T>): Promise<T> => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await read(attempt === 1 ? file : await handle.getFile());
      } catch (error) {
        if (attempt === READ_ATTEMPTS || (error as Error).name !== 'NotReadableError') throw error;
      }
    }
  };
  return Object.assign(file, {
    text: () => persistently((blob) => Blob.prototype.text.call(blob)),
    arrayBuffer: () => persistently((blob) => Blob.prototype.arrayBuffer.call(blob)),
  });
}

/** A picked directory or an OPFS one: both have the same handle type. */
export class HandleFolder implements Folder {
  constructor(
    private readonly root: FileSystemDirectoryHandle,
    readonly name: string,
  ) {}

  read(path: string): Promise<File | undefined> {
    return this.unlessMissing(path, async () => snapshotOf(await this.file(path, false)));
  }

  async write(path: string, data: string | Blob, lastCheck?: LastCheck): Promise<void> {
    const existing = await this.unlessMissing(path, () => this.file(path, false));
    let stream: FileSystemWritableFileStream | undefined;
    try {
      stream = await (existing ?? (await this.file(path, true))).createWritable();
      await stream.write(data);
      await lastCheck?.();
      await stream.close();
    } catch (error) {
      // Nothing half-written is left, unless the folder refuses that too. The first failure is the one to report.
      await Promise.allSettled([stream?.abort()]);
      if (!existing) await Promise.allSettled([this.removeIfEmpty(path)]);
      await this.assertRootExists();
      throw this.explain(error, path);
    }
  }

  async remove(path: string, lastCheck?: LastCheck): Promise<void> {
    await this.unlessMissing(path, async () => {
      const directory = await this.directory(directoryOf(path));
      await lastCheck?.();
      await directory.removeEntry(baseName(path));
    });
  }

  async list(path: string): Promise<FolderEntry[]> {
    const entries: FolderEntry[] = [];
    await this.unlessMissing(path, async () => {
      for await (const handle of (await this.directory(path)).values()) {
        const { name } = handle;
        if (handle.kind === 'directory') entries.push({ name });
        else entries.push({ name, read: () => this.unlessMissing(name, () => snapshotOf(handle)) });
      }
    });
    return entries;
  }

  private async removeIfEmpty(path: string): Promise<void> {
    if ((await this.read(path))?.size === 0) await this.remove(path);
  }

  private async directory(path: string, create: boolean = false): Promise<FileSystemDirectoryHandle> {
    let handle = this.root;
    for (const name of segmentsOf(path)) handle = await handle.getDirectoryHandle(name, { create });
    return handle;
  }

  private async file(path: string, create: boolean): Promise<FileSystemFileHandle> {
    return (await this.directory(directoryOf(path), create)).getFileHandle(baseName(path), { create });
  }

  private async unlessMissing<T>(path: string, access: () => Promise<T>): Promise<T | undefined> {
    try {
      return await access();
    } catch (error) {
      const name = error instanceof DOMException ? error.name : '';
      if (name !== 'NotFoundError' && name !== 'TypeMismatchError') throw this.explain(error, path);
      // A root that was moved away gives the same error as a missing file.
      await this.assertRootExists();
      return undefined;
    }
  }

  private async assertRootExists(): Promise<void> {
    try {
      await this.root.keys().next();
    } catch (error) {
      if ((error as Error).name !== 'NotFoundError') throw this.explain(error, this.name);
      throw new IbidError('folder_missing', `The folder “${this.name}” was moved or deleted.`);
    }
  }

  private explain(error: unknown, path: string): unknown {
    if (error instanceof TypeError) return new IbidError('invalid_path', `The browser refuses the name “${path}”.`);
    if (!(error instanceof DOMException)) return error;
    switch (error.name) {
      case 'NotAllowedError':
      case 'SecurityError':
        return new IbidError('permission_denied', `The browser no longer lets Ibid use the folder “${this.name}”.`);
      case 'QuotaExceededError':
        return new IbidError('disk_full', `There is no room left to save “${this.name}”. Free some disk space.`);
      case 'NoModificationAllowedError':
        return new IbidError('folder_error', `${path} is read-only, or locked by another program.`);
      default:
        return new IbidError('folder_error', `${path} could not be read or written: ${error.message}`);
    }
  }
}
