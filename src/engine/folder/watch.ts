import { isAlwaysSkipped } from './walk';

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

const QUIET_MS = 40;
const STARTING_POLL_MS = 200;
/** What it costs to follow one hint. Many at once, as after a checkout or a sync, are cheaper to find by one scan. */
const HINT_MS = 5;
const LEAST_FLOOD = 50;
const POLL_MS = 5000;
const OBSERVED_POLL_MS = 15_000;
/** A large folder is polled less often, so that polling takes no more than this share of the time. */
const POLLING_SHARE = 0.05;
/** Until the observer has started, polls alone find edits, and for this long they may take half of the time. */
const STARTING_MS = 30_000;

/** An export, an install or git's own work would otherwise set off one whole scan after another. */
function canMatter(path: string): boolean {
  return !isAlwaysSkipped(path.replace(/^\.ibid(?=\/|$)|(?<=^|\/)\.gitignore$/, ''));
}

/**
 * Reports paths that may have changed, a burst at a time; '' is the whole folder. They are hints: the observer
 * drops some events, so the folder is polled too, and more often where there is none. Returns the function that stops watching.
 */
export function watch(
  root: FileSystemDirectoryHandle,
  onHints: (paths: string[]) => Promise<void>,
  firstScan: Promise<void>,
): () => void {
  const hints = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stopped = false;

  let pollTimer: typeof timer;
  let pause = STARTING_POLL_MS;
  let scanMs = 0;
  const startedAt = performance.now();

  const pollAfter = (scan: Promise<void>): void => {
    const start = performance.now();
    void scan.finally(() => {
      scanMs = performance.now() - start;
      const isStarting = pause === STARTING_POLL_MS && performance.now() < startedAt + STARTING_MS;
      const wait = Math.max(pause, isStarting ? scanMs : scanMs / POLLING_SHARE);
      if (!stopped) pollTimer = setTimeout(() => pollAfter(onHints([''])), wait);
    });
  };
  const flush = (): void => {
    const isFlood = hints.size > Math.max(LEAST_FLOOD, scanMs / HINT_MS);
    const scan = onHints(isFlood ? [''] : [...hints]);
    hints.clear();
    // The rest of a flood gathers until that scan is over.
    if (isFlood) void scan.finally(() => (timer = hints.size > 0 && !stopped ? setTimeout(flush) : undefined));
    else timer = undefined;
  };
  const collect = (records: ChangeRecord[]): void => {
    for (const { relativePathComponents: to, relativePathMovedFrom: from } of records) {
      for (const path of [to, from ?? to].map((names) => names.join('/'))) if (canMatter(path)) hints.add(path);
    }
    if (hints.size > 0) timer ??= setTimeout(flush, QUIET_MS);
  };

  const observer = typeof FileSystemObserver === 'undefined' ? undefined : new FileSystemObserver(collect);
  // An observer can take seconds to start, and says nothing of the edits made until then.
  const catchUp = (): void => {
    pause = OBSERVED_POLL_MS;
    if (!stopped) void onHints(['']);
  };
  if (observer) observer.observe(root, { recursive: true }).then(catchUp, () => (pause = POLL_MS));
  else pause = POLL_MS;
  pollAfter(firstScan);
  return () => {
    stopped = true;
    observer?.disconnect();
    clearTimeout(timer);
    clearTimeout(pollTimer);
  };
}
