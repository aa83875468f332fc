/** The whole engine in Node, over a temporary directory and an in-memory SQLite. Everything but PDF works. */
import { mkdtempSync, rmSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import sqlite3InitModule from '@sqlite.org/sqlite-wasm';
import { onTestFinished } from 'vitest';
import type { Folder } from '../../src/engine/folder/folder';
import { type Host, Session } from '../../src/engine/operations/session';
import { callOperation } from '../../src/engine/operations/table';
import { extract } from '../../src/engine/sources/extract';
import { Database } from '../../src/engine/store/database';
import { diskAt } from './disk';
import { startStandInModel } from './stand-in-model';

// Node 20 lacks this, which every supported browser has.
Promise.withResolvers ??= () => {
  const resolvers: any = {};
  resolvers.promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
  return resolvers;
};

const sqlite = await sqlite3InitModule();

function nodeFolder(root: string): Folder {
  const read = async (path: string) => {
    const stats = await stat(join(root, path)).catch(() => undefined);
    return stats?.isFile()
      ? new File([await readFile(join(root, path))], basename(path), { lastModified: stats.mtimeMs })
      : undefined;
  };
  return {
    name: basename(root),
    read,
    async write(path, data, lastCheck) {
      await mkdir(dirname(join(root, path)), { recursive: true });
      const bytes = typeof data === 'string' ? data : Buffer.from(await data.arrayBuffer());
      await lastCheck?.();
      await writeFile(join(root, path), bytes);
    },
    async remove(path, lastCheck) {
      await lastCheck?.();
      await rm(join(root, path), { force: true });
    },
    async list(path) {
      const entries = await readdir(join(root, path), { withFileTypes: true }).catch(() => []);
      return entries.map((entry) => ({
        name: entry.name,
        read: entry.isFile() ? () => read(join(path, entry.name)) : undefined,
      }));
    },
  };
}

export async function openEngine(files: Record<string, string | Uint8Array> = {}, host: Partial<Host> = {}) {
  const disk = diskAt(mkdtempSync(join(tmpdir(), 'ibid-')));
  for (const [path, data] of Object.entries(files)) disk.write(path, data);
  const preferences = new Map();
  const session = new Session({
    preferences: {
      get: async (key) => preferences.get(key),
      set: async (key, value) => void preferences.set(key, value),
    },
    embedded: {
      status: async () => ({ unavailable: 'Node has no WebGPU.', models: [] }),
      transport: () => () => Promise.reject(new Error('Node has no WebGPU.')),
    },
    embedder: {
      embed: () => Promise.reject(new Error('Node runs no embedding model.')),
      remove: async () => undefined,
    },
    extract,
    borrow: async (root) => ({ folder: nodeFolder(root), db: new Database(new sqlite.oo1.DB(':memory:', 'c')) }),
    now: () => new Date(),
    notify: () => undefined,
    ...host,
  });
  const folder = nodeFolder(disk.root);
  let cache = '';
  const engine = {
    disk,
    session,
    folder,
    call: (name: string, args: unknown = {}, actor: 'user' | 'agent' = 'user'): Promise<any> =>
      callOperation(name, args, { session, actor }),
    add: (title: string, text: string) => engine.call('add_source', { title, text }),
    claims: async (page?: string) => (await engine.call('list_claims', { page })).claims,
    /** Opens the folder again, as after a reload; with `wipe`, as after the browser's storage was cleared. */
    async reopen({ wipe = false } = {}) {
      await session.close();
      if (wipe) cache = `/${crypto.randomUUID()}.db`;
      await session.open(folder, new Database(new sqlite.oo1.DB(cache, 'c')));
      await engine.call('settle');
    },
    /** Starts a stand-in model server, and chooses it. */
    async useModel(settings = {}) {
      const model = await startStandInModel();
      onTestFinished(model.close);
      await engine.call('set_model', {
        provider: 'openai-compatible',
        baseUrl: model.url,
        model: 'stand-in',
        ...settings,
      });
      return model;
    },
  };
  onTestFinished(async () => {
    await session.close();
    rmSync(disk.root, { recursive: true, force: true });
  });
  await engine.reopen({ wipe: true });
  return engine;
}

export type Engine = Awaited<ReturnType<typeof openEngine>>;
