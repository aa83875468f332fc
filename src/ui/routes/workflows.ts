import { ApprovalDialog } from '../components/approval-dialog';
import type { Routes } from '.';

export const routes: Routes = { overlays: [ApprovalDialog] };
