interface ChangeRecord {
  relativePathComponents: string[];
  relativePathMovedFrom?: string[] | null;
}

declare const FileSystemObserver:
  | undefined
  | (new (callback: (records: ChangeRecord[]) => void) => {
      observe(handle: FileSystemHandle, options: { recursive: boolean }): Promise<void>;
      disconnect(): void;
    });

const QUIET_MS = 60;
const POLL_MS = 5000;

/**
 * Reports paths that may have changed, a burst at a time; '' is the whole folder. They are hints: the observer
 * drops some events, and where it is missing the folder is polled. Returns the function that stops watching.
 */
export function watch(root: FileSystemDirectoryHandle, onHints: (paths: string[]) => Promise<void>): () => void {
  const hints = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stopped = false;

  const poll = (): void => {
    if (!stopped) timer = setTimeout(() => void onHints(['']).finally(poll), POLL_MS);
  };
  const flush = (): void => {
    timer = undefined;
    void onHints([...hints]);
    hints.clear();
  };
  const collect = (records: ChangeRecord[]): void => {
    for (const { relativePathComponents: to, relativePathMovedFrom: from } of records) {
      for (const path of from ? [to, from] : [to]) hints.add(path.join('/'));
    }
    timer ??= setTimeout(flush, QUIET_MS);
  };

  const observer = typeof FileSystemObserver === 'undefined' ? undefined : new FileSystemObserver(collect);
  if (observer) observer.observe(root, { recursive: true }).catch(poll);
  else poll();
  return () => {
    stopped = true;
    observer?.disconnect();
    clearTimeout(timer);
  };
}
