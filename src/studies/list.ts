import type { Study } from '../runs/study';
import { association } from './association/study';

export const STUDIES: Study[] = [association];

export function findStudy(id: string): Study | undefined {
  return STUDIES.find((study) => study.id === id);
}
