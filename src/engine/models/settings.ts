import { z } from 'zod';
import { IbidError } from '../errors';
import { PROVIDERS, type ProviderId, providerOf } from './providers';

/** Storage that stays in this browser and is shared by its wikis. Nothing in it ever enters a folder. */
export interface Preferences {
  get<T>(key: string): Promise<T | undefined>;
  set(key: string, value: unknown): Promise<void>;
}

export const ROLES = ['compile', 'answer', 'review'] as const;
export type Role = (typeof ROLES)[number];

export const modelChoice = z.object({
  provider: z.enum(Object.keys(PROVIDERS) as ProviderId[]),
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  model: z.string().trim().optional(),
  contextWindow: z.int().min(4096).optional(),
  concurrency: z.int().min(1).max(32).optional(),
  timeoutSeconds: z.number().positive().max(3600).optional(),
});
export type ModelChoice = z.infer<typeof modelChoice>;

export interface SpendingCap {
  dollarsPerDay: number;
  /** For models whose price is unknown. */
  tokensPerDay: number;
}

export type ModelChoices = Partial<Record<Role, ModelChoice>> & { default: ModelChoice };

const DEFAULT_CAP: SpendingCap = { dollarsPerDay: 5, tokensPerDay: 3_000_000 };

/** Fills in the provider's defaults. */
export function completed(choice: ModelChoice): ModelChoice {
  const provider = providerOf(choice.provider);
  if (provider.protocol === 'none') return { provider: 'none' };
  if (provider.protocol === 'webllm') return { provider: 'webllm', model: choice.model || undefined };
  const baseUrl = (choice.baseUrl ?? provider.baseUrl)?.replace(/\/+$/, '').replace(/\/chat\/completions$/, '');
  if (!baseUrl)
    throw new IbidError('invalid_arguments', 'Give the address of the server, such as http://localhost:8000/v1.');
  return { ...choice, baseUrl, model: choice.model || provider.model };
}

export class ModelSettings {
  constructor(private readonly preferences: Preferences) {}

  async choices(): Promise<ModelChoices> {
    return (await this.preferences.get<ModelChoices>('models')) ?? { default: { provider: 'none' } };
  }

  async choiceFor(role: Role): Promise<ModelChoice> {
    const choices = await this.choices();
    return choices[role] ?? choices.default;
  }

  /** With no role, the choice serves all three. With a role and no choice, that role follows the default again. */
  async choose(choice: ModelChoice | undefined, role?: Role): Promise<void> {
    const value = choice && completed(choice);
    await this.preferences.set(
      'models',
      role ? { ...(await this.choices()), [role]: value } : value && { default: value },
    );
  }

  /** Keys are kept by origin, so one can only go where it was entered for. */
  keyFor(url: string): Promise<string | undefined> {
    return this.preferences.get(`key ${new URL(url).origin}`);
  }

  async setKey(url: string, key: string): Promise<void> {
    const trimmed = key.trim();
    if (/[^!-~]/.test(trimmed))
      throw new IbidError('invalid_arguments', 'The key holds a space or an unusual character. Copy it again.');
    await this.preferences.set(`key ${new URL(url).origin}`, trimmed || undefined);
  }

  async cap(): Promise<SpendingCap> {
    return { ...DEFAULT_CAP, ...(await this.preferences.get<SpendingCap>('cap')) };
  }

  async setCap(cap: Partial<SpendingCap>): Promise<void> {
    await this.preferences.set('cap', { ...(await this.cap()), ...cap });
  }
}
