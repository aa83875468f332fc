import { freePagePath, isPathTaken } from '../changes/page-paths';
import type { Workspace } from '../changes/workspace';
import { LAYOUT } from '../folder/layout';
import { baseName } from '../folder/paths';
import { slugOf } from '../folder/safe-names';
import type { Database } from '../store/database';
import { pageNamed } from '../store/queries';
import type { PagePlan } from './facts';

/** Where each planned page goes, in the folder as it is at the commit. */
export class PagePaths {
  readonly byPlan = new Map<PagePlan, string>();
  private readonly chosen = new Set<string>();

  constructor(
    private readonly db: Database,
    private readonly workspace: Workspace,
  ) {}

  async choose(plan: PagePlan): Promise<string> {
    const path =
      this.byPlan.get(plan) ?? (await (plan.path ? this.pathNow(plan.path, plan.title) : this.freePath(plan.title)));
    this.byPlan.set(plan, path);
    this.chosen.add(path);
    return path;
  }

  /** A new page may be staged, so its name must be free among the candidates too. */
  private freePath(title: string): Promise<string> {
    const { db, workspace, chosen } = this;
    const isAlsoTaken = (path: string): boolean | Promise<boolean> =>
      chosen.has(path) || isPathTaken(db, workspace, `${LAYOUT.candidates}/${baseName(path)}`);
    return freePagePath(db, workspace, `${LAYOUT.pages}/${slugOf(title)}.md`, isAlsoTaken);
  }

  /** A page that was renamed or merged while the model wrote has its old title as an alias. */
  private async pathNow(planned: string, title: string): Promise<string> {
    return (await this.workspace.text(planned)) === null ? (pageNamed(this.db, title)?.path ?? planned) : planned;
  }
}
