/** Keeps an editor and its file in step, in both directions. */
import { diff, getChunks, unifiedMergeView } from '@codemirror/merge';
import { ChangeSet, Compartment, type Extension, Transaction } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import { failureOf, hasCode } from '../../engine/errors';
import { type PageDraft, pageDraft } from '../state/drafts';
import { call } from '../state/engine';

export type SaveState = { is: 'saved' | 'unsaved' | 'conflict' | 'failed'; why?: string };

const PAUSE_MS = 1500;

function changesBetween(before: string, after: string): ChangeSet {
  const changes = diff(before, after).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: after.slice(fromB, toB),
  }));
  return ChangeSet.of(changes, before.length, '\n');
}

function choiceButton(type: 'accept' | 'reject', choose: (event: MouseEvent) => void): HTMLElement {
  const textContent = type === 'accept' ? 'Keep mine' : "Use the file's";
  return Object.assign(document.createElement('button'), { textContent, onclick: choose });
}

export class Autosave {
  /** The saves of this sitting, oldest first. */
  readonly changes: string[] = [];
  /** What the editor starts with: the file, or a draft that was not saved last time. */
  readonly opening: string;
  private readonly draft: PageDraft;
  private readonly usesCrlf: boolean;
  private readonly conflicts = new Compartment();
  /** The file's text that the editor's follows from. */
  private base: string;
  /** While overlaps wait for a choice: the file's text that they were found against. */
  private contested?: string;
  /** Texts whose save failed. The engine may still finish one, and that is then no outside edit. */
  private readonly unconfirmed = new Set<string>();
  private typedSinceSent?: ChangeSet;
  private turn: Promise<void> = Promise.resolve();
  private timer?: ReturnType<typeof setTimeout>;
  private view!: EditorView;

  constructor(
    private readonly path: string,
    file: string,
    private readonly report: (state: SaveState) => void,
  ) {
    this.usesCrlf = file.includes('\r\n') && !/(?<!\r)\n/.test(file);
    this.draft = pageDraft(path);
    const draft = this.draft.read();
    this.base = draft?.base ?? this.fromFile(file);
    this.opening = draft?.text ?? this.base;
  }

  get extension(): Extension {
    return [this.conflicts.of([]), EditorView.updateListener.of((update) => this.onUpdate(update))];
  }

  attach(view: EditorView): void {
    this.view = view;
    if (this.opening !== this.base) void this.sync();
  }

  onFileRead(file: string): void {
    if (this.fromFile(file) !== this.base) void this.sync();
  }

  /** Saves what is unsaved. Until that has succeeded, a draft in this browser holds it. */
  flush(): Promise<void> {
    return this.text === this.base ? this.turn : this.sync();
  }

  /** Gives up an edit that cannot be saved. */
  discard(): void {
    this.view.dispatch({ changes: changesBetween(this.text, this.base) });
    clearTimeout(this.timer);
    this.report({ is: 'saved' });
  }

  private keepDraft(): void {
    if (this.text === this.base) this.draft.clear();
    else this.draft.write({ base: this.base, text: this.text });
  }

  private get text(): string {
    return this.view.state.doc.toString();
  }

  private fromFile(text: string): string {
    return this.usesCrlf ? text.replaceAll('\r\n', '\n') : text;
  }

  private toFile(text: string): string {
    return this.usesCrlf ? text.replaceAll('\n', '\r\n') : text;
  }

  private onUpdate({ changes, docChanged, state }: ViewUpdate): void {
    this.typedSinceSent = this.typedSinceSent?.compose(changes);
    if (docChanged) this.keepDraft();
    if (this.contested !== undefined) {
      if (getChunks(state)?.chunks.length === 0) queueMicrotask(() => this.endConflict());
    } else if (docChanged) {
      this.report({ is: 'unsaved' });
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.sync(), PAUSE_MS);
    }
  }

  private endConflict(): void {
    if (this.contested === undefined) return;
    [this.base, this.contested] = [this.contested, undefined];
    this.view.dispatch({ effects: this.conflicts.reconfigure([]) });
    void this.sync();
  }

  private sync(): Promise<void> {
    clearTimeout(this.timer);
    this.turn = this.turn
      .then(() => (this.contested === undefined ? this.save() : undefined))
      .catch((error: unknown) => this.report({ is: 'failed', why: failureOf(error).message }));
    return this.turn;
  }

  private async save(): Promise<void> {
    const sent = this.text;
    const draft = { path: this.path, text: this.toFile(sent), base: this.toFile(this.base) };
    this.typedSinceSent = ChangeSet.empty(sent.length);
    try {
      const { text, change } = await call('save_page', { ...draft, continues: this.changes });
      if (change) this.changes.push(change);
      this.unconfirmed.clear();
      this.base = this.fromFile(text);
      this.bringIn(sent, this.base);
      this.keepDraft();
      if (this.text !== this.base) return;
      clearTimeout(this.timer);
      this.report({ is: 'saved' });
    } catch (error) {
      if (!hasCode(error, 'edit_conflict')) {
        this.unconfirmed.add(sent);
        throw error;
      }
      const { file, mine, theirs } = await call('compare_edits', draft);
      if (this.unconfirmed.delete(this.fromFile(file))) {
        this.base = this.fromFile(file);
        return this.save();
      }
      this.bringIn(sent, this.fromFile(mine));
      this.contested = this.fromFile(file);
      const overlaps = unifiedMergeView({
        original: this.fromFile(theirs),
        gutter: false,
        mergeControls: choiceButton,
      });
      this.view.dispatch({ effects: this.conflicts.reconfigure(overlaps) });
      this.report({ is: 'conflict' });
    }
  }

  /** Applies an outside edit around whatever was typed while the engine was merging. */
  private bringIn(sent: string, merged: string): void {
    const changes = changesBetween(sent, merged).map(this.typedSinceSent!);
    this.typedSinceSent = undefined;
    if (!changes.empty) this.view.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
  }
}
