const CREDENTIAL = new RegExp(
  [
    /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/,
    /\b(?:sk|rk)[-_](?=[\w-]{0,200}\d)[\w-]{20,}/,
    /\b(?:gh[pousr]_|github_pat_|glpat-|gsk_|hf_|npm_|xox[abprs]-|tvly-|AIza)(?=[\w-]{0,200}[\dA-Z])[\w-]{20,}/,
    /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    /\beyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,}/,
    /(?<=:\/\/[^\s:/@]{1,64}:)[^\s/@]{4,}(?=@)/,
    /(?<=(?:[Pp]assw(?:or)?d|PASSWORD|[Ss]ecret|SECRET|[Tt]oken|TOKEN|[_-][Kk]ey|_KEY|apiKey)["']? ?[:=] ?["']?)(?=[^\s"']{0,200}\d)(?=[^\s"']{0,200}[a-zA-Z])[^\s"']{8,}/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'g',
);

/** The pieces of `text` that look like keys, tokens or passwords. */
export function findCredentials(text: string): string[] {
  return text.match(CREDENTIAL) ?? [];
}

export function redactCredentials(text: string): string {
  return text.replace(CREDENTIAL, '[redacted]');
}
