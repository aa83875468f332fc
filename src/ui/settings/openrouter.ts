import { call } from '../state/engine';
import { toast } from '../state/toasts';

export async function beginSignIn(): Promise<void> {
  location.href = (await call('begin_openrouter_sign_in', { callbackUrl: location.origin + location.pathname })).url;
}

/** Does nothing unless OpenRouter has just sent the user back with a code. */
export async function finishSignIn(): Promise<void> {
  const code = new URLSearchParams(location.search).get('code');
  if (!code) return;
  history.replaceState(null, '', location.pathname + location.hash);
  await call('finish_openrouter_sign_in', { code });
  toast({ message: 'Signed in to OpenRouter.' });
}
