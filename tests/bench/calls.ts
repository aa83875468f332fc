/** A call for each row of the operations table. Each stands alone, so that any part can be run. */
import { strToU8, zipSync } from 'fflate';
import { writeCitedPage } from '../support/cited-pages';
import type { Disk } from '../support/disk';
import { gazetteer, nameOf, REPORT, SURVEY } from '../support/documents';
import type { StandInModel } from '../support/stand-in-model';
import { claimId, pagePath, sourcePath } from './wiki-on-disk';

export interface Setting {
  /** Untimed. */
  call: (name: string, args?: unknown) => Promise<any>;
  disk: Disk;
  model: StandInModel;
  site: string;
  registries: object;
}

export interface Call {
  /** The operation's name, then any words that tell this call from its others. */
  label: string;
  /** Prepares for the call, and gives its arguments. `file` is a zip archive's bytes. */
  args: object | ((setting: Setting) => object | Promise<object>);
  /** Whether its job is the whole wiki. Any other should take the same time at every size. */
  isWhole?: boolean;
  /** Above this size it runs only if ONLY names it, which keeps a full run short. */
  largest?: number;
  usesModel?: boolean;
}

export const QUERY = 'protein expression in tumour cells';
const [PAGE, SOURCE, CLAIM] = [pagePath(77), sourcePath(77), claimId(77, 0)];
const FORMATS = ['site', 'obsidian', 'okf', 'llms-txt', 'llms-full', 'slides', 'anki', 'timeline', 'csv', 'graphml'];
const ARCHIVE = { file: [...zipSync({ 'restored/note.md': strToU8('A restored note.\n') })] };
const TEMPLATE = { name: 'Mine', purpose: 'Medical research.', pageTypes: ['concept'], guidance: 'Be brief.' };
const DECISION = { status: 'accepted', context: 'Floods.', decision: 'Raise the dam.', consequences: 'Cost.' };

const one = (label: string, args: Call['args'] = {}, more: Partial<Call> = {}): Call => ({ label, args, ...more });
const whole = (label: string, args: Call['args'] = {}, more: Partial<Call> = {}) =>
  one(label, args, { isWhole: true, ...more });
const withModel = (label: string, args: Call['args']) => one(label, args, { usesModel: true });
const bare = (names: string) => names.split(/\s+/).map((name) => one(name));
export const modelChoice = ({ model }: Setting) => ({
  provider: 'openai-compatible',
  baseUrl: model.url,
  model: 'stand-in',
});

/** What must be in the folder before it is opened. */
export function writeWaitingItems(disk: Disk) {
  for (const name of ['promoted', 'discarded'])
    writeCitedPage(disk, `candidates/${name}`, `To be ${name}`, [`This page waits to be ${name}.`]);
  for (const id of ['accepted', 'rejected']) {
    const edits = [{ path: `wiki/${id}.md`, before: null, after: `A proposal that was ${id}.\n` }];
    const data = { reason: 'Propose a page', actor: 'agent', edits, moves: [], events: [], undoes: [], completes: [] };
    disk.write(`.ibid/records/${id}.json`, JSON.stringify({ id, kind: 'proposal', at: new Date(), data }));
  }
  disk.write('pictures/chart.png', 'picture');
}

async function until<Value>(read: () => Promise<Value>) {
  for (const started = Date.now(); Date.now() - started < 60_000; await new Promise((go) => setTimeout(go, 20))) {
    const value = await read();
    if (value) return value;
  }
  throw new Error('What the call needs never came.');
}

async function lastChangeOf({ call }: Setting, page: string) {
  return (await call('page_history', { page })).versions.findLast(({ change }) => change).change;
}

async function keptLighthouses({ call }: Setting, first: number) {
  return (await call('keep_source', { title: `Lights ${first}`, text: gazetteer(3, first) })).path;
}

/** A job that waits on a model which does not answer. */
async function hangingJob({ call, model }: Setting, page: number) {
  const asked = model.asked.length;
  model.behave = () => ({ hang: true });
  call('red_team', { page: pagePath(page) }).catch(() => undefined);
  await until(async () => model.asked.length > asked);
  model.behave = emptyReview;
  return { id: (await call('list_jobs')).jobs.find(({ state }) => state === 'running').id };
}

async function cancelledJob(setting: Setting, page: number) {
  const job = await hangingJob(setting, page);
  await setting.call('cancel_job', job);
  await until(async () => (await setting.call('list_jobs')).jobs.every(({ state }) => state !== 'running'));
  return job;
}

/** Replies for the stages that the stand-in has none of its own for. */
export const emptyReview: StandInModel['behave'] = ({ stage }) =>
  ({ adversarial: '{"warnings":[]}', red_team: '{"challenges":[]}' })[stage];

async function waitingRun({ call }: Setting, page: number) {
  const { run } = await call('start_workflow', { name: 'contradiction-resolver', page: pagePath(page) });
  return { run, approval: await until(async () => (await call('list_approvals')).approvals[0]) };
}

async function danglingLink({ call }: Setting, title: string) {
  const { path } = await call('create_page', { title, text: 'See [[No such page]].' });
  return { page: path, rule: 'dangling-link' };
}

async function conversation({ call }: Setting, id: string) {
  await call('chat', { conversation: id, message: `What is known of ${nameOf(90)}?` });
  return { conversation: id };
}

const READS: Call[] = [
  ...bare(`status list_operations list_agent_tools list_approvals list_standing_approvals list_jobs list_runs
    list_schedules list_workflows list_templates list_conversations list_annotations list_docs get_settings get_purpose
    get_models get_embeddings get_registries get_intake_settings embedded_models list_changes changes_after`),
  one('search', { query: QUERY }),
  one('search as typed', { query: 'randomized tri', prefix: true }),
  one('search with a phrase and a filter', { query: '"stem cells" tag:field-7' }),
  one('suggest_spelling', { query: 'protien' }),
  one('context', { goal: 'risk factors for heart disease', budget: 2000 }),
  one('context between two pages', { goal: nameOf(60), to: nameOf(160), budget: 2000 }),
  one('ask', { question: 'Which cells express the receptor?' }),
  one('ask about Ibid', { question: 'How do I export my wiki?' }),
  one('stop_answer', { stream: 'none' }),
  one('route_request', { message: 'What causes anaemia?' }),
  one('list_pages one screenful', { limit: 60, offset: 100 }),
  one('find_pages', { name: nameOf(77).slice(0, 6) }),
  one('resolve_link', { target: nameOf(77) }),
  one('read_page', { path: PAGE }),
  one('read_markdown', { path: PAGE }),
  one('read_section', { path: PAGE, heading: 'See also' }),
  one('read_lines', { file: SOURCE, firstLine: 5 }),
  one('read_file', { path: SOURCE }),
  one('read_attachment', { target: 'pictures/chart.png', from: PAGE }),
  whole('read_attachment by its name alone', { target: 'chart.png', from: PAGE }),
  one('preview_markdown', ({ disk }) => ({ text: disk.read(PAGE) })),
  one('compare_edits', ({ disk }) => ({ path: PAGE, base: disk.read(PAGE), text: `${disk.read(PAGE)}\nMore.\n` })),
  one('list_links', { path: PAGE }),
  one('related_pages', { path: PAGE }),
  one('graph around a page', { around: PAGE }),
  one('page_standing', { page: PAGE }),
  one('page_history', { page: pagePath(57) }),
  one('list_claims of a page', { page: PAGE }),
  one('list_workflows for a page', { page: pagePath(57) }),
  one('lint a page', { page: PAGE }),
  one('read_claim', { id: CLAIM }),
  one('check_claim', { claim: 'The dam is high.', evidence: 'The dam is high and long.' }),
  one('show_evidence', async ({ call }) => (await call('read_claim', { id: CLAIM })).evidence[0]),
  one('read_change', async (setting) => ({ change: await lastChangeOf(setting, PAGE) })),
  one('read_source', { path: SOURCE }),
  one('source_quality', { path: SOURCE }),
  one('source_coverage', { path: SOURCE }),
  one('preview_removal', { path: SOURCE }),
  one('cite_passage', { source: SOURCE, start: 100, end: 300 }),
  one('estimate', { paths: [SOURCE], afresh: true }),
  ...['ingests', 'queries', 'events', 'citations'].map((view) => one(`audit_log ${view}`, { view })),
  ...`list_pages list_sources list_disputes list_decisions list_entities list_filters list_export_formats
    list_deleted_claims count_waiting_files review_count review_inbox suggest_next recent_activity model_checks graph
    timeline lint lint_groups health resurface discover storage_use settle`
    .split(/\s+/)
    .map((name) => whole(name)),
  whole('audit_log costs', { view: 'costs' }),
  whole('ask about the wiki', { question: 'Which pages are orphans?' }),
  whole('list_claims', {}, { largest: 10_000 }),
];

const SETTINGS: Call[] = [
  one('set_model', (setting) => ({ ...modelChoice(setting), role: 'review' })),
  one('unset_model', { role: 'review' }),
  one('test_model', modelChoice),
  one('list_models', modelChoice),
  one('has_key', ({ model }) => ({ baseUrl: model.url })),
  one('forget_key', ({ model }) => ({ baseUrl: model.url })),
  one('set_spending_cap', { tokensPerDay: 50_000_000 }),
  one('begin_openrouter_sign_in', ({ site }) => ({ callbackUrl: site })),
  withModel('finish_openrouter_sign_in', async ({ call, site }) => {
    await call('begin_openrouter_sign_in', { callbackUrl: site });
    return { code: 'code' };
  }),
  one('set_embeddings', { provider: 'none' }),
  one('set_auto_review', { enabled: false }),
  one('set_standing_approval', { operation: 'annotate_url', allowed: false }),
  one('set_registries', ({ registries }) => registries),
  one('set_intake_settings', {}),
  one('save_template', TEMPLATE),
  one('delete_template', { name: TEMPLATE.name }),
  one('cancel_keeping', { ticket: 'none' }),
];

const WRITES: Call[] = [
  one('create_page', { title: 'A note', text: 'Some words.' }),
  one('save_page', ({ disk }) => ({ path: pagePath(100), text: `${disk.read(pagePath(100))}\nA remark.\n` })),
  one('search after a write', async ({ call }) => {
    await call('create_page', { title: 'Another note', text: 'More words.' });
    return { query: 'insulin resistance in mice' };
  }),
  one('rename_page', { path: pagePath(101), title: 'Renamed' }),
  one('delete_page', { path: pagePath(102) }),
  one('merge_pages', { from: pagePath(104), into: pagePath(105) }),
  one('undo', async ({ call }) => ({ change: (await call('create_page', { title: 'Undone' })).change })),
  one('rollback', async (setting) => ({ page: pagePath(113), change: await lastChangeOf(setting, pagePath(113)) })),
  one('edit_metadata', { page: pagePath(106), tags: ['checked'] }),
  one('set_status', { page: pagePath(108), status: 'draft' }),
  one('edit_claim', { id: claimId(109, 0), text: 'This is my own wording.' }),
  one('quote_claim', { id: claimId(109, 0) }),
  one('delete_claim', { id: claimId(110, 0) }),
  one('restore_claim', async ({ call }) => {
    await call('delete_claim', { id: claimId(112, 0) });
    return { id: claimId(112, 0) };
  }),
  one('resolve_dispute', async ({ call }) => ({
    id: (await call('list_disputes')).disputes[0].id,
    outcome: 'dismiss',
  })),
  one('dismiss_warning', { claim: claimId(19, 0) }),
  one('promote_candidates', { pages: ['wiki/candidates/promoted.md'] }),
  one('discard_candidates', { pages: ['wiki/candidates/discarded.md'] }),
  one('accept_proposal', async ({ call }) =>
    (await call('review_inbox')).proposals.find(({ id }) => id === 'accepted'),
  ),
  one('reject_proposal', { id: 'rejected' }),
  one('preview_fixes', (setting) => danglingLink(setting, 'Previewed')),
  one('fix_findings', (setting) => danglingLink(setting, 'Fixed')),
  one('ignore_findings', (setting) => danglingLink(setting, 'Ignored')),
  one('record_decision', { title: 'Raise the dam', ...DECISION }),
  one('update_decision', { path: `wiki/decisions/follow-up-${nameOf(29).toLowerCase()}.md`, status: 'deprecated' }),
  one('annotate_url', ({ site }) => ({ url: `${site}/article`, summary: 'An example.', pages: [PAGE] })),
  one('record_recall', { claim: CLAIM, remembered: true }),
  one('set_purpose', TEMPLATE),
  one('set_settings', { snapshot_days: 60 }),
  one('set_source_quality', { path: sourcePath(120), tier: 'official' }),
  one('chat', { conversation: 'first', message: 'What raises blood pressure?' }),
  one('read_conversation', (setting) => conversation(setting, 'read')),
  one('delete_conversation', (setting) => conversation(setting, 'deleted')),
  one('save_answer', { question: `How many cases did the ${nameOf(157)} registry count?` }),
  one('add_source', { title: 'Field Survey', text: SURVEY }),
  one('add_source that disputes', { title: 'Report', text: REPORT }),
  withModel('add_source with a model', { title: 'Lights', text: gazetteer(3, 60_000) }),
  one('keep_source', { title: 'Kept lights', text: gazetteer(3, 60_010) }),
  one('compile', async (setting) => ({ paths: [await keptLighthouses(setting, 60_020)] })),
  one('remove_source', { path: sourcePath(130) }),
  one('undo a compile', async (setting) => ({ change: await lastChangeOf(setting, pagePath(170)) })),
  one('read_url', ({ site }) => ({ url: `${site}/article` })),
  one('refresh_source', async ({ call, site }) => ({
    path: (await call('keep_source', { url: `${site}/article` })).path,
  })),
  one('search_web', async ({ call, site }) => {
    await call('set_intake_settings', { search: { kind: 'searxng', address: site } });
    return { query: 'dams' };
  }),
  one('lookup_docs', async ({ call, registries }) => {
    await call('set_registries', registries);
    return { name: '@acme/burrow' };
  }),
  withModel('ask with a model', { question: 'What lowers the risk of stroke?' }),
  withModel('adversarial_review', { page: pagePath(180) }),
  withModel('audit_faithfulness', { page: pagePath(181) }),
  withModel('red_team', { page: pagePath(182) }),
  withModel('consensus', (setting) => ({
    question: 'What causes cancer?',
    models: [{ ...modelChoice(setting), model: 'another' }],
  })),
  withModel('cancel_job', (setting) => hangingJob(setting, 183)),
  withModel('retry_job', (setting) => cancelledJob(setting, 184)),
  withModel('dismiss_job', (setting) => cancelledJob(setting, 185)),
  one('run_workflow', { name: 'lint-report', page: PAGE }),
  one('start_workflow', { name: 'lint-report', page: PAGE }),
  one('read_run', async ({ call }) => ({ id: (await call('run_workflow', { name: 'lint-report', page: PAGE })).run })),
  one('answer_approval', async (setting) => ({ id: (await waitingRun(setting, 57)).approval.id, answer: 'decline' })),
  one('cancel_run', async (setting) => ({ id: (await waitingRun(setting, 107)).run })),
  one('set_schedule', { workflow: 'lint-report', every: 'month' }),
  one('remove_schedule', { workflow: 'lint-report' }),
  one('check_backup', ARCHIVE),
  whole('resume', {}, { largest: 10_000 }),
];

/** These read every file, or leave the wiki slower to write to, so they come last. */
const WHOLE_FOLDER: Call[] = [
  whole('restore_backup', ARCHIVE, { largest: 10_000 }),
  whole('export json', { format: 'json' }, { largest: 10_000 }),
  ...FORMATS.map((format) => whole(`export ${format}`, { format }, { largest: 2000 })),
  whole('pack_export', { format: 'graphml' }, { largest: 10_000 }),
  whole('backup', {}, { largest: 10_000 }),
  whole('purge', { text: `${nameOf(157)} registry` }, { largest: 10_000 }),
  whole('update_routing'),
  whole('create_page with ROUTING.md', { title: 'Routed' }),
  whole('ask with ROUTING.md', { question: 'What damages the liver?' }),
];

export const CALLS = [...READS, ...SETTINGS, ...WRITES, ...WHOLE_FOLDER];
