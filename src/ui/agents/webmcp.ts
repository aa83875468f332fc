import type { AgentTool } from '../../engine/operations/agent-tools';
import { outcomeOf } from '../../engine/errors';
import { call, callAs } from '../state/engine';

declare global {
  interface Document {
    /** WebMCP, in browsers that have it. */
    modelContext?: {
      registerTool(
        tool: Omit<AgentTool, 'annotations'> & { annotations: object; execute: (args: unknown) => Promise<unknown> },
        options: { signal: AbortSignal },
      ): Promise<void> | void;
    };
  }
}

/** Offers the tools to the browser's own agent until `ending` aborts. */
export async function registerWebMcpTools(ending: AbortSignal): Promise<void> {
  for (const tool of (await call('list_agent_tools', {})).tools) {
    if (ending.aborted) return;
    // The browser hides a rejection's message from the agent, so a failure is returned as a result.
    const execute = async (args: unknown): Promise<unknown> => {
      const outcome = await outcomeOf(() => callAs('agent', tool.name, args));
      return 'failure' in outcome ? { error: outcome.failure } : outcome.value;
    };
    const annotations = { readOnlyHint: tool.annotations.readOnlyHint, untrustedContentHint: true };
    await document.modelContext?.registerTool({ ...tool, annotations, execute }, { signal: ending });
  }
}
