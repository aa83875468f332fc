import { z } from 'zod';
import { type AgentTool, agentTools } from '../agent-tools';
import { operation } from '../operation';
import { OPERATIONS } from '../table';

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

export const list_agent_tools = operation({
  description: 'List the operations that are offered as MCP tools, as they are described to an agent.',
  schema: z.object({}),
  run: (): { tools: AgentTool[] } => ({ tools: agentTools(OPERATIONS) }),
});
