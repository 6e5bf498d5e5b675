import { resolve } from 'node:path';

/** Real surveys are not part of the project. Tests on them run only where REFERENCE_DATA names their folder. */
export const hasReferenceData = Boolean(process.env.REFERENCE_DATA);

export const referenceFile = (path) => resolve(process.env.REFERENCE_DATA, path);
