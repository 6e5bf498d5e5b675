import type { StudyView } from '../ui/study-view';

/** Each study loads with its page, so a first visit fetches only one. */
export const STUDY_PAGES: { id: string; title: string; load(): Promise<{ view: unknown }> }[] = [
  { id: 'association', title: 'Free association', load: () => import('./association/views/view') },
  { id: 'stereotypes', title: 'Party stereotypes', load: () => import('./stereotypes/views/view') },
  {
    id: 'misinformation',
    title: 'Misinformation',
    load: () => import('./misinformation/views/view'),
  },
  { id: 'ideal-points', title: 'Ideal points', load: () => import('./ideal-points/views/view') },
  { id: 'impact', title: 'Impact ranking', load: () => import('./impact/views/view') },
];

export async function loadView(studyId: string): Promise<StudyView> {
  return (await STUDY_PAGES.find(({ id }) => id === studyId)!.load()).view as StudyView;
}
