import type { StudyView } from '../ui/study-view';

/** Each view loads with its page. */
const VIEWS: Record<string, () => Promise<{ view: unknown }>> = {
  association: () => import('./association/views/view'),
  stereotypes: () => import('./stereotypes/views/view'),
  misinformation: () => import('./misinformation/views/view'),
  'ideal-points': () => import('./ideal-points/views/view'),
  impact: () => import('./impact/views/view'),
};

export async function loadView(studyId: string): Promise<StudyView> {
  return (await VIEWS[studyId]!()).view as StudyView;
}
