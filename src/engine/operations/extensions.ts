/** Work that a layer adds to an open wiki by the name of a file, with no other wiring. */
import { stemOf } from '../folder/paths';
import type { JobContext } from '../jobs/queue';
import type { Wiki } from '../wiki';

type Handler = (wiki: Wiki, input: never, job: JobContext) => Promise<unknown>;
type Service = (wiki: Wiki, closing: AbortSignal) => void;

const handlers = import.meta.glob<Handler>('../*/*.job.ts', { eager: true, import: 'run' });

/** `<kind>.job.ts` exports `run`, which the queue calls for jobs of that kind. */
export const JOB_HANDLERS = new Map(Object.entries(handlers).map(([path, run]) => [stemOf(stemOf(path)), run]));

/** `<name>.service.ts` exports `start`, which is called after a wiki's first scan. */
export const SERVICES = Object.values(import.meta.glob<Service>('../*/*.service.ts', { eager: true, import: 'start' }));
