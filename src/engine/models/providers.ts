export interface Provider {
  name: string;
  protocol: 'none' | 'webllm' | 'anthropic' | 'openai' | 'gemini' | 'compatible' | 'ollama';
  baseUrl?: string;
  model?: string;
  /** Where a key is issued. Absent where none is needed. */
  keysUrl?: string;
  /** Tokens of prompt and reply, where the server cannot be asked. */
  window: number;
  concurrency: number;
  /** What to check when nothing answers at the address. */
  unreachable?: string;
}

const HOSTED = { window: 64_000, concurrency: 8 };

/** Plain data, which the interface also reads. */
export const PROVIDERS = {
  none: { name: 'No model (quote mode)', protocol: 'none', window: 0, concurrency: 1 },
  webllm: { name: 'On this device (WebLLM)', protocol: 'webllm', window: 4096, concurrency: 1 },
  anthropic: {
    ...HOSTED,
    name: 'Anthropic',
    protocol: 'anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    model: 'claude-haiku-4-5',
    keysUrl: 'https://console.anthropic.com/settings/keys',
  },
  openai: {
    ...HOSTED,
    name: 'OpenAI',
    protocol: 'openai',
    baseUrl: 'https://api.openai.com/v1',
    model: 'gpt-5.4-mini',
    keysUrl: 'https://platform.openai.com/api-keys',
  },
  gemini: {
    ...HOSTED,
    name: 'Google Gemini',
    protocol: 'gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    model: 'gemini-flash-latest',
    keysUrl: 'https://aistudio.google.com/apikey',
  },
  openrouter: {
    ...HOSTED,
    name: 'OpenRouter',
    protocol: 'compatible',
    baseUrl: 'https://openrouter.ai/api/v1',
    model: 'anthropic/claude-haiku-4.5',
    keysUrl: 'https://openrouter.ai/keys',
  },
  groq: {
    ...HOSTED,
    concurrency: 4,
    name: 'Groq',
    protocol: 'compatible',
    baseUrl: 'https://api.groq.com/openai/v1',
    model: 'openai/gpt-oss-120b',
    keysUrl: 'https://console.groq.com/keys',
  },
  deepseek: {
    ...HOSTED,
    name: 'DeepSeek',
    protocol: 'compatible',
    baseUrl: 'https://api.deepseek.com/v1',
    model: 'deepseek-v4-flash',
    keysUrl: 'https://platform.deepseek.com/api_keys',
  },
  mistral: {
    ...HOSTED,
    concurrency: 4,
    name: 'Mistral',
    protocol: 'compatible',
    baseUrl: 'https://api.mistral.ai/v1',
    model: 'mistral-small-latest',
    keysUrl: 'https://console.mistral.ai/api-keys',
  },
  ollama: {
    name: 'Ollama',
    protocol: 'ollama',
    baseUrl: 'http://localhost:11434',
    window: 8192,
    concurrency: 1,
    unreachable: "Start Ollama, with OLLAMA_ORIGINS set to this page's address.",
  },
  lmstudio: {
    name: 'LM Studio',
    protocol: 'compatible',
    baseUrl: 'http://localhost:1234/v1',
    window: 4096,
    concurrency: 1,
    unreachable: 'Start the server in LM Studio, and turn on “Enable CORS”.',
  },
  llamacpp: {
    name: 'llama.cpp',
    protocol: 'compatible',
    baseUrl: 'http://localhost:8080/v1',
    model: 'default',
    window: 4096,
    concurrency: 1,
    unreachable: 'Start llama-server, and check its port.',
  },
  'openai-compatible': {
    name: 'Other OpenAI-compatible server',
    protocol: 'compatible',
    window: 16_384,
    concurrency: 8,
    unreachable: 'Check the address, and that the server allows requests from web pages (CORS).',
  },
} as const satisfies Record<string, Provider>;

export type ProviderId = keyof typeof PROVIDERS;

export function providerOf(id: ProviderId): Provider {
  return PROVIDERS[id];
}

/** On this machine or its private network. */
export function isLocalAddress(url: string): boolean {
  const { hostname } = new URL(url);
  return /^(localhost|\[::1\]|.+\.local|(127|10)(\.\d+){3}|(192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2})$/.test(
    hostname,
  );
}
