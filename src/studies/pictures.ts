import type { Picture } from '../models/model';
import { draw as association } from './association/pictures/draw';

/** The picture that an id names, unless a user added it. Listed apart, so that drawing loads no study. */
export function drawPicture(id: string): Picture | undefined {
  return association(id);
}
