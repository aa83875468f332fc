/** The one box: it opens pages, searches, asks and runs commands. After ">" it lists commands alone. */
import fuzzysort from 'fuzzysort';
import { createMemo, type JSX, Show } from 'solid-js';
import type { DocumentRow } from '../../engine/store/documents';
import { askNow } from '../ask/asking';
import { Chooser, type Option } from '../components/chooser';
import { openModal } from '../components/modals';
import { query } from '../state/query';
import { go, routeOf, searchRouteOf } from '../state/routes';
import { attempt } from '../state/toasts';
import { startWorkflow } from '../workflows/runs';
import { COMMANDS, keysText } from './commands';
import { OperationForm, spoken } from './operation-form';
import { paletteText, setPaletteText } from './state';

const EACH = 5;
const QUESTION = /[?？؟]$|^(who|what|when|where|why|how|which|is|are|does|did|can)\s\S+\s/i;

function pageOption(page: DocumentRow): Option {
  return { name: page.title, detail: page.summary, kind: 'Page', choose: () => go(routeOf(page)) };
}

function Box(): JSX.Element {
  const onlyCommands = (): boolean => !!paletteText()?.startsWith('>');
  const words = (): string => (paletteText() ?? '').replace(/^>/, '').trim();

  const named = query(
    'find_pages',
    () => (words() && !onlyCommands() ? { name: words(), limit: EACH } : undefined),
    [],
  );
  const found = query(
    'search',
    () =>
      words() && !onlyCommands() ? { query: words(), limit: EACH, mode: 'keyword' as const, prefix: true } : undefined,
    [],
  );
  const recent = query('recent_activity', () => ({}), []);
  const workflows = query('list_workflows', () => ({}), []);
  const operations = query('list_operations', () => (onlyCommands() ? {} : undefined), []);

  const commands = createMemo((): Option[] => [
    ...COMMANDS.map(({ name, keys, run }) => ({
      name,
      kind: 'Command',
      keys: keys && keysText(keys),
      choose: run,
    })),
    ...(workflows()?.workflows ?? []).map(({ name, title, description, input }) => ({
      name: title,
      detail: description,
      kind: 'Workflow',
      choose: () => (input ? go('/workflows') : startWorkflow({ name })),
    })),
    ...(operations()?.operations ?? []).map((operation) => ({
      name: spoken(operation.name),
      detail: operation.description,
      kind: 'Operation',
      choose: () => openModal((close) => <OperationForm operation={operation} close={close} />),
    })),
  ]);
  const matching = (limit: number): Option[] =>
    fuzzysort.go(words(), commands(), { key: 'name', limit, threshold: 0.5 }).map(({ obj }) => obj);

  const options = createMemo((): Option[] => {
    if (onlyCommands()) return words() ? matching(40) : commands();
    if (!words())
      return [...(recent()?.pages ?? []).map(pageOption), ...commands().filter(({ kind }) => kind === 'Command')];
    const pages = named()?.pages ?? [];
    const hits = found()?.hits.filter(({ path }) => !pages.some((page) => page.path === path)) ?? [];
    const sent = words();
    const ask = { name: `Ask: ${words()}`, kind: 'Answer', choose: () => askNow(sent) };
    const isQuestion = QUESTION.test(words());
    return [
      ...(isQuestion ? [ask] : []),
      ...pages.map(pageOption),
      ...matching(EACH),
      { name: `Search for “${words()}”`, kind: 'Search', choose: () => go(searchRouteOf(sent)) },
      ...(isQuestion ? [] : [ask]),
      ...hits.map((hit) => ({
        name: hit.title,
        detail: hit.snippet,
        kind: hit.kind === 'source' ? 'Source' : 'Page',
        choose: () => go(routeOf(hit)),
      })),
    ];
  });
  return (
    <Chooser
      label="Search, ask or run a command"
      placeholder="Search, ask, or > for commands"
      text={paletteText() ?? ''}
      onText={setPaletteText}
      options={options()}
      isStale={named.isLoading() || operations.isLoading() || workflows.isLoading()}
      onCancel={() => setPaletteText(undefined)}
      onChoose={({ choose }) => {
        setPaletteText(undefined);
        attempt(choose);
      }}
    />
  );
}

export function Palette(): JSX.Element {
  return (
    <Show when={paletteText() !== undefined}>
      <Box />
    </Show>
  );
}
