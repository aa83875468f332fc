import { z } from 'zod';
import { IbidError } from '../../errors';
import { listModels, testConnection } from '../../models/connection-test';
import { beginSignIn, finishSignIn } from '../../models/openrouter-sign-in';
import { PROVIDERS } from '../../models/providers';
import { completed, type ModelChoice, modelChoice, ROLES } from '../../models/settings';
import { operation } from '../operation';
import type { Session } from '../session';

const withKey = modelChoice.extend({ apiKey: z.string().optional() });
const role = z.enum(ROLES);

/** Fills in defaults: the key that is stored for the address, and the embedded model that fits the adapter. */
async function resolved(
  session: Session,
  { apiKey, ...given }: z.infer<typeof withKey>,
): Promise<[ModelChoice, string | undefined]> {
  const choice = completed(given);
  if (choice.provider === 'webllm') {
    const { unavailable, recommended } = await session.host.embedded.status();
    if (unavailable) throw new IbidError('no_webgpu', unavailable);
    choice.model ??= recommended;
  }
  return [choice, apiKey?.trim() ?? (choice.baseUrl && (await session.settings.keyFor(choice.baseUrl)))];
}

export const set_model = operation({
  description: 'Choose the model, for all roles or for one. The key stays in this browser.',
  schema: withKey.extend({ role: role.optional() }),
  userOnly: true,
  async run({ role: only, ...given }, { session }) {
    const [choice] = await resolved(session, given);
    if (given.apiKey !== undefined && choice.baseUrl) await session.settings.setKey(choice.baseUrl, given.apiKey);
    await session.settings.choose(choice, only);
    session.host.notify({ type: 'changed' });
    return choice;
  },
});

export const unset_model = operation({
  description: 'Let a role use the default model again.',
  schema: z.object({ role }),
  userOnly: true,
  async run(args, { session }) {
    await session.settings.choose(undefined, args.role);
    session.host.notify({ type: 'changed' });
  },
});

export const get_models = operation({
  description: 'Read the chosen models, the spending cap and what the last day cost. It gives no key.',
  schema: z.object({}),
  userOnly: true,
  run: async (_args, { session }) => ({
    choices: await session.settings.choices(),
    cap: await session.settings.cap(),
    spent: session.isOpen ? session.wiki.models.ledger.lastDay() : undefined,
  }),
});

export const has_key = operation({
  description: 'Say whether a key is stored for an address.',
  schema: z.object({ baseUrl: z.url() }),
  userOnly: true,
  run: async ({ baseUrl }, { session }) => ({ hasKey: !!(await session.settings.keyFor(baseUrl)) }),
});

export const test_model = operation({
  description: 'Make one small call to a model. It rejects with the cause and its fix.',
  schema: withKey,
  userOnly: true,
  run: async (given, { session }) => testConnection(...(await resolved(session, given)), session.host.embedded),
});

export const list_models = operation({
  description: 'List the models that a provider offers.',
  schema: withKey,
  userOnly: true,
  run: async (given, { session }) => ({ models: await listModels(...(await resolved(session, given))) }),
});

export const embedded_models = operation({
  description: 'List the models that can run on this device, and the one that fits it best.',
  schema: z.object({}),
  userOnly: true,
  run: (_args, { session }) => session.host.embedded.status(),
});

export const set_spending_cap = operation({
  description: 'Set how much a wiki may spend in a day.',
  schema: z.object({
    dollarsPerDay: z.number().nonnegative().exactOptional(),
    tokensPerDay: z.int().nonnegative().exactOptional(),
  }),
  userOnly: true,
  run: (cap, { session }) => session.settings.setCap(cap),
});

export const begin_openrouter_sign_in = operation({
  description: "Get the address of OpenRouter's sign-in page.",
  schema: z.object({ callbackUrl: z.url() }),
  userOnly: true,
  run: async ({ callbackUrl }, { session }) => ({ url: await beginSignIn(session.host.preferences, callbackUrl) }),
});

export const finish_openrouter_sign_in = operation({
  description: "Trade the code from OpenRouter's sign-in for a key, and choose OpenRouter.",
  schema: z.object({ code: z.string() }),
  userOnly: true,
  async run({ code }, { session }) {
    await session.settings.setKey(PROVIDERS.openrouter.baseUrl, await finishSignIn(session.host.preferences, code));
    await session.settings.choose({ provider: 'openrouter' });
    session.host.notify({ type: 'changed' });
  },
});

export const forget_key = operation({
  description: 'Delete the key that is stored for an address.',
  schema: z.object({ baseUrl: z.url() }),
  userOnly: true,
  run: ({ baseUrl }, { session }) => session.settings.setKey(baseUrl, ''),
});
