/** Bundles the command with its libraries, so that the package installs no dependency. */
import { defineConfig, runnerImport } from 'vite';
import type { Operation } from '../src/engine/operations/operation.ts';

export default defineConfig(async () => {
  const { module } = await runnerImport<{ OPERATIONS: Record<string, Operation> }>('/src/engine/operations/table.ts');
  const { run } = module.OPERATIONS.list_agent_tools!;
  const { tools } = (run as () => { tools: unknown })();
  return {
    publicDir: false as const,
    define: { AGENT_TOOLS: JSON.stringify(tools) },
    ssr: { noExternal: true as const, external: ['bufferutil', 'utf-8-validate'] },
    build: {
      ssr: 'bin/ibid.ts',
      outDir: 'bin/dist',
      target: 'node20',
      license: { fileName: 'licenses.md' },
      rolldownOptions: { output: { chunkFileNames: '[name].js' } },
    },
  };
});
