import type { People } from '../../../runs/survey';
import { importer } from './importer';
import { survey } from './survey';

export const people: People = { importer, survey };
