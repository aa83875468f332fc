/** How this browser reads images and reaches the web. None of it enters a folder, and all of it starts off. */
import { z } from 'zod';
import type { Preferences } from '../models/settings';
import { webAddress } from './web/address';

/** A key is stored with its address, so a new address never inherits it. */
const service = z.object({ address: webAddress, key: z.string().trim().optional() });

export const intakeSettings = z.object({
  ocr: z.enum(['ask', 'device', 'model']).default('ask'),
  ocrLanguage: z
    .string()
    .regex(/^[a-z_]{3,8}$/)
    .default('eng'),
  reader: service.optional(),
  search: service.extend({ kind: z.enum(['tavily', 'searxng']) }).optional(),
});

export type IntakeSettings = z.infer<typeof intakeSettings>;
export type Service = z.infer<typeof service>;

const KEY = 'intake';

export async function readIntakeSettings(preferences: Preferences): Promise<IntakeSettings> {
  return intakeSettings.parse((await preferences.get(KEY)) ?? {});
}

export function writeIntakeSettings(preferences: Preferences, settings: IntakeSettings): Promise<void> {
  return preferences.set(KEY, settings);
}
