import type { Database } from '../store/database';
import { connect, type Connection } from './connection';
import type { Embedded } from './embedded';
import type { Ledger } from './ledger';
import { Model, type Task } from './model';
import type { ModelChoice, ModelSettings, Role } from './settings';

/** Hands out the model that the user chose for each role. */
export class Models {
  /** Roles with the same choice share a connection, and so its limit on parallel calls. */
  private readonly connections = new Map<string, Connection>();

  constructor(
    readonly settings: ModelSettings,
    private readonly embedded: Embedded,
    private readonly db: Database,
    readonly ledger: Ledger,
  ) {}

  /** Undefined in quote mode. Call `ledger.flush()` when the task is over. */
  async forRole(role: Role, task: Task): Promise<Model | undefined> {
    return this.forChoice(await this.settings.choiceFor(role), task);
  }

  async forChoice(choice: ModelChoice, task: Task): Promise<Model | undefined> {
    if (choice.provider === 'none') return undefined;
    const apiKey = choice.baseUrl && (await this.settings.keyFor(choice.baseUrl));
    const key = JSON.stringify([choice, apiKey]);
    const connection = this.connections.get(key) ?? (await connect(choice, apiKey, this.embedded));
    this.connections.set(key, connection);
    return new Model(connection, this.db, this.ledger, this.settings, task);
  }
}
