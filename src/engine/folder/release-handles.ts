/** Over the amount of new outside memory at which V8 collects. It is never touched, so it takes none. */
const PRESSURE_BYTES = 128 * 1024 * 1024;

/** Below this many files there is too little to gain. */
export const MANY_FILES = 2000;

/**
 * Prompts the browser to collect garbage. A file's handle holds kilobytes that the collector does not count, so
 * those of a large scan would otherwise stay for a long time. Returns the bytes claimed, so that no minifier drops it.
 */
export function releaseHandles(): number {
  return new ArrayBuffer(PRESSURE_BYTES).byteLength;
}
