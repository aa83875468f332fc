import { z } from 'zod';
import { operation } from '../operation';
import { OPERATIONS } from '../table';

export * from './agents';
export * from './exports';

export const list_operations = operation({
  description: 'List everything that Ibid can do, with the JSON Schema of its arguments.',
  schema: z.object({}),
  run: (
    _args,
    { actor },
  ): { operations: { name: string; description: string; writes: boolean; schema: object }[] } => ({
    operations: Object.entries(OPERATIONS)
      .filter(([, { userOnly }]) => actor === 'user' || !userOnly)
      .map(([name, { description, writes = false, schema }]) => ({
        name,
        description,
        writes,
        schema: { ...z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) },
      })),
  }),
});
